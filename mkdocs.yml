site_name: Forward Pass
site_description: >-
  A first lesson on what a neural network computes, with Python that you edit and run in the page.
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]

nav:
  - The lesson:
      - Start: index.md
      - Arrays: arrays.md
      - Neuron: neuron.md
      - Layer: layer.md
      - Activations: activations.md
      - Softmax: softmax.md
      - Dead ReLU: dead-relu.md
      - Collapse: collapse.md
      - Bigger networks: bigger-networks.md
      - Write it yourself: practice.md
  - Go further:
      - A language model: language-model.md
      - Playground: playground.md
      - Your own data: your-own.md
      - In PyTorch: pytorch.md
      - Counting parameters: counting.md
      - Fit any curve: any-curve.md
      - Going deep: deep-networks.md
      - Common mistakes: mistakes.md
      - Quiz: quiz.md
  - Look up:
      - Summary: summary.md
      - Glossary: glossary.md
      - Code reference: reference.md
      - Using cells: manual/using-cells.md
      # Each of these two pages is made from the .ipynb file of the same name.
      - "Notebook: digit reader": notebooks/digit-reader.md
      - "Notebook: deep stacks": notebooks/deep-stacks.md
  - For authors: # the last section shows as one link, until the reader is in it
      - Writing a lesson: manual/writing.md
      - Controls and handles: manual/controls.md
      - Exercises and questions: manual/exercises.md
      - Hosting: manual/hosting.md
      - Limits: manual/limits.md
      - Performance: manual/performance.md
      - Architecture: manual/architecture.md
      - Upgrading Pyodide: manual/upgrading-pyodide.md

theme:
  name: material
  custom_dir: forward_pass/overrides
  logo: assets/logo.svg
  favicon: assets/logo.svg
  font: false
  features:
    - navigation.footer
    - navigation.instant
  palette:
    - media: (prefers-color-scheme)
      primary: custom
      accent: custom
      toggle: { icon: material/circle-half-full, name: Switch to light mode }
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Follow the system's light or dark mode }

plugins:
  - search
  - livecells:
      package: lesson_code
      notebook_intro: |
        This notebook needs `lesson_code` and `livecells`, which come with the Forward Pass project.
        Install it once, from its folder or its git address. (It is not on PyPI.) Run one of these
        in a new cell:

            %pip install /path/to/the/project
            %pip install git+<the project's address>

        Sliders and other controls don't show here: each gives its starting value, which you can
        change in the code.
  - livecells-mathml

hooks:
  - forward_pass/hooks/glossary.py
  - forward_pass/hooks/model.py
  - forward_pass/hooks/notebooks.py
  - forward_pass/hooks/reference.py
  - forward_pass/hooks/theme.py # joins every stylesheet in docs/styles, in order of name

markdown_extensions:
  - abbr
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc:
      permalink: "#"
      permalink_title: Link to this section
      toc_depth: 3
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.snippets:
      base_path: !relative $config_dir
      check_paths: true
  - pymdownx.superfences
  - pymdownx.tabbed:
      alternate_style: true

validation:
  absolute_links: warn
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn

watch:
  - lesson_code

exclude_docs: /manual/examples.txt
