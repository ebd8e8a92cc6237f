def render_control(control: tuple[str, str]) -> tuple[str, str]:
    return control
