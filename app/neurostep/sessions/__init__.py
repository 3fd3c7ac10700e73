"""A session is a document and a cursor, kept in the database."""
