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
      # For readers' own tables and networks. Each is fetched when it is first imported.
      extra_packages: [charset_normalizer, openpyxl, et_xmlfile, google.protobuf, onnx.onnx_ml_pb2]
      notebook_intro: |
        Run the cell below first, in Jupyter or in Colab. Sliders and other controls don't show
        here: each gives its starting value, which you can change in the code.
      # Readers' work and links follow these.
      moved:
        bigger-networks/#fit-a-curve: any-curve/
        bigger-networks/#count-any-network: counting/
        bigger-networks/#fraud-score: counting/
        bigger-networks/#deep-spread: deep-networks/
        bigger-networks/#layer-norm: deep-networks/
        bigger-networks/#twenty-layers: deep-networks/
        bigger-networks/#count-flops: language-model/
        bigger-networks/#feed-forward: language-model/
        bigger-networks/#next-token: language-model/
        bigger-networks/#swiglu: language-model/
        bigger-networks/#transformer-block: language-model/
        manual/writing/#interest: manual/controls/
        manual/writing/#first-index: manual/exercises/
        manual/writing/#mean: manual/exercises/
        manual/writing/#third: manual/exercises/
        practice/#column-bias: mistakes/
        practice/#column-bias-caught: mistakes/
        practice/#deep-sigmoid: mistakes/
        practice/#relu-at-the-end: mistakes/
        practice/#softmax-twice: mistakes/
        practice/#three-jobs: mistakes/
        practice/#wrong-axis: mistakes/
        practice/#quiz-approximation: quiz/
        practice/#quiz-by-hand: quiz/
        practice/#quiz-collapse: quiz/
        practice/#quiz-dead: quiz/
        practice/#quiz-loss: quiz/
        practice/#quiz-neuron: quiz/
        practice/#quiz-odds: quiz/
        practice/#quiz-parameters: quiz/
        practice/#quiz-saturation: quiz/
        practice/#quiz-scaled-neuron: quiz/
        practice/#quiz-shape: quiz/
        practice/#quiz-tags: quiz/
        practice/#quiz-temperature: quiz/
        practice/#quiz-tokens: quiz/
        practice/#quiz-xor: quiz/
        practice/#quiz-zero-logits: quiz/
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
