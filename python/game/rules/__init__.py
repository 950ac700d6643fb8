"""The rules of Emberdeep. They need no engine; `dungeon` ties them together."""
