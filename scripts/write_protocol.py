"""Write the page's types from porch_widget/protocol.py: python -m scripts.write_protocol"""

import ast
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE, TARGET = ROOT / "porch_widget" / "protocol.py", ROOT / "js" / "table" / "messages.ts"
NAMES = {
    "str": "string",
    "int": "number",
    "float": "number",
    "bool": "boolean",
    "object": "unknown",
}


def spelled(hint: ast.expr) -> str:
    match hint:
        case ast.Name(name):
            return NAMES.get(name, name)
        case ast.Constant(str(text)):
            return f'"{text}"'
        case ast.Constant(value):
            return "null" if value is None else str(value).lower()
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{spelled(left)} | {spelled(right)}"
        case ast.Subscript(ast.Name(name), inner):
            parts = list(map(spelled, inner.elts if isinstance(inner, ast.Tuple) else [inner]))
            return {
                "Literal": " | ".join(parts),
                "NotRequired": parts[0],
                "list": f"Array<{parts[0]}>",
                "Sequence": f"Array<{parts[0]}>",
                "tuple": f"[{', '.join(parts)}]",
                "dict": f"Record<{', '.join(parts)}>",
            }[name]
    raise ValueError(f"TypeScript has no spelling here for {ast.unparse(hint)}.")


def described(body: list[ast.stmt], indent: str = "") -> Iterator[tuple[ast.stmt, str]]:
    """Each statement, with the docstring that follows it as a comment."""
    for statement, following in pairwise([*body, None]):
        match following:
            case ast.Expr(ast.Constant(str(text))):
                yield statement, f"{indent}/** {text} */\n"
            case _:
                yield statement, ""


def interface(of: ast.ClassDef) -> str:
    bases = [base.id for base in of.bases if isinstance(base, ast.Name) and base.id != "TypedDict"]
    generic = [f"<{spelled(base.slice)}>" for base in of.bases if isinstance(base, ast.Subscript)]
    heading = "".join([of.name, *generic, f" extends {', '.join(bases)}" * bool(bases)])
    fields = ""
    for field, comment in described(of.body, "  "):
        if isinstance(field, ast.AnnAssign):
            optional = bool(of.keywords) or ast.unparse(field.annotation).startswith("NotRequired")
            name = ast.unparse(field.target) + "?" * optional
            fields += f"{comment}  {name}: {spelled(field.annotation)};\n"
    comment = f"/** {text} */\n" if (text := ast.get_docstring(of)) else ""
    return f"{comment}export interface {heading} {{\n{fields}}}\n"


def typescript() -> str:
    parts = ["// Made from porch_widget/protocol.py, by python -m scripts.write_protocol.\n"]
    for statement, comment in described(ast.parse(SOURCE.read_bytes()).body):
        match statement:
            case ast.ClassDef():
                parts.append(interface(statement))
            case ast.Assign([ast.Name(name)], hint) if not isinstance(hint, ast.Call):
                parts.append(f"{comment}export type {name} = {spelled(hint)};\n")
    return "\n".join(parts)


if __name__ == "__main__":
    TARGET.write_text(typescript(), encoding="utf-8", newline="\n")
