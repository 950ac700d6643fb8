"""What all else stands on: the API dump, what is read from it, the singletons and resources."""
