"""Why a model cannot be read."""

from ...refusal import Refusal

NAME_CHARACTERS = 80
MESSAGES = {
    "model_is_pytorch": "This is a PyTorch file, which Tanoji never opens. Export it first: {line}",
    "model_is_keras": "This is a Keras file, which Tanoji never opens. Export it first: {line}",
    "model_not_onnx": "This is not an ONNX model, or it is damaged or cut short.",
    "model_is_pointer": "This is only Git LFS's pointer to a model. Download the model itself.",
    "model_damaged": "The model is damaged at {name}: its settings or sizes do not fit together.",
    "model_needs_data": "This model keeps its weights in {name}. Choose both files together.",
    "model_wrong_data": "That data file does not fit this model, which wants {name}.",
    "model_scattered": "This model keeps its weights in {count} files. Save it with one data file, or none.",
    "model_not_finite": "The weights of {name} hold NaN or infinity. Training may have diverged.",
    "model_quantised": "This model is quantised ({operator}). Export it from before it was quantised.",
    "model_operator": "Tanoji has no layer for the operator {operator}.",
    "model_enlarges": "Tanoji cannot run {operator}. To see this model's shapes, paste its code into the Stack view.",
    "model_setting": "Tanoji cannot follow {name} with this {setting}.",
    "model_branches": "The model branches at {name}. Tanoji reads only a straight chain of layers.",
    "model_curve": "{name} ends an activation that Tanoji does not know.",
    "model_uneven_curve": "{name} bends each channel differently, which Tanoji can follow only for PReLU.",
    "model_order": "{name} takes its cells cropped, regrouped or in an order that Tanoji cannot show.",
    "model_inputs": "The model has {count} inputs, but Tanoji gives it one picture.",
    "model_input": "The model's input is {shape}. Tanoji takes 1 or 3 channels of up to {most} × {most}, flat or not.",
    "model_empty": "This model has no layers between its input and its output.",
    "model_bytes": "The model's files hold {size} MB, but the limit is {most} MB.",
    "model_intricate": "The model's graph is too large or too intricate to read quickly.",
    "model_layers": "The model has more than {most} layers, which is the limit.",
    "model_maps": "{name} gives {shape}, but the most is {channels} maps, {side} × {side} a map, and {most:,} cells.",
    "model_cells": "By {name} the model holds {count:,} numbers for one picture, but the limit is {most:,}.",
    "model_work": "By {name} the model needs {count:,} operations for one picture, but the limit is {most:,}.",
}


def refusal(code: str, **details: str | int) -> Refusal:
    short = {key: value[:NAME_CHARACTERS] if isinstance(value, str) else value for key, value in details.items()}
    return Refusal(code, MESSAGES[code].format(**short), 422, **short)


def written(shape: tuple[int | str, ...]) -> str:
    return " × ".join(map(str, shape))
