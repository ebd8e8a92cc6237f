from lesson_code.activations import Formula as Formula
