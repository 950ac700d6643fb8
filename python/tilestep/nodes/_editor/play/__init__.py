"""Play from here: the editor's request, and the scene that carries it out."""
