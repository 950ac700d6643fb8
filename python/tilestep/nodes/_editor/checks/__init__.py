"""Warning triangles and drop-downs for the nodes whose scripts the editor does not run."""
