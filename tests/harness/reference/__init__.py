"""Writes `docs/reference` from the docstrings, and builds the manual into a site.

| module | job |
|---|---|
| `source` | reads the packages, and sorts their public names into topics |
| `text` | anchors, cross links and the other work on a docstring's Markdown |
| `names` | a class, a function or a constant as Markdown |
| `lists` | the pages that list something: names, keys, the world's commands, the command line |
| `pages` | all the pages, and whether those on disk are stale |
| `site` | what MkDocs is told beyond `mkdocs.yml` |

`docs/testing.md` says how a docstring becomes a page.
"""
