"""How a session's network answers chosen points, and how its hidden layer moves them."""
