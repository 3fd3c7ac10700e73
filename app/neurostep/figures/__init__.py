"""The data behind the page's figures."""
