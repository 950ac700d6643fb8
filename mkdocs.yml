# `python3 run.py docs` builds the manual into build/site. The site fetches nothing.
site_name: Tilestep
site_dir: build/site
use_directory_urls: false
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
theme:
  name: readthedocs
  highlightjs: false # it would come from another host; Pygments colours the code instead
  navigation_depth: 3
extra_css: [css/manual.css]
markdown_extensions:
  - toc: {permalink: true}
  - codehilite: {guess_lang: false, noclasses: true}
hooks: [tests/harness/reference/site.py]
