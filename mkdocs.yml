site_name: corrfast
site_dir: build/site
use_directory_urls: false  # so that it opens from the disk
theme:
  font: false
  features: [navigation.sections, content.code.copy]
markdown_extensions: [pymdownx.highlight, pymdownx.superfences, toc]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            docstring_style: numpy
            docstring_options: {warnings: false}
            docstring_section_style: list
            heading_level: 1
            show_root_heading: true
            show_source: false
            show_bases: false
            inherited_members: true
            separate_signature: true
nav:
  - index.md
  - getting-started.md
  - Tasks:
      - forecasting.md
      - portfolios.md
      - repairing.md
      - estimating.md
      - comparing.md
      - generators.md
      - gp.md
  - Data:
      - input-files.md
      - labels.md
      - large-batches.md
  - Methods:
      - facts.md
      - kernels.md
      - forecast-model.md
      - benchmarks.md
      - architecture.md
  - Reference:
      - api.md
      - corrfast: reference/corrfast.md
      - corrfast.forecasting: reference/forecasting.md
      - corrfast.gan: reference/gan.md
      - corrfast.gp: reference/gp.md
      - corrfast.figures: reference/figures.md
