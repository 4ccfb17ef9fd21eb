"""JSON Schemas of the files that people write, for an editor to complete and check keys with."""

from typing import Any

from geisterschreck.errors import check_choice
from geisterschreck.formats.edition import schema as edition_schema
from geisterschreck.formats.scenario import schema as scenario_schema

KINDS = ("scenario", "edition")
_DIALECT = {"$schema": "http://json-schema.org/draft-07/schema#"}  # the one that TOML editors know
_REFERENCE = "#/definitions/{model}"

Schema = dict[str, Any]


def json_schema(kind: str) -> Schema:
    """The schema knows keys only in the manual's spelling."""
    check_choice("schema", kind, KINDS)
    edition = _schema_of(edition_schema.EditionFile, edition_schema.FORMAT)
    _let_figures_be_marked(edition)
    if kind == "edition":
        return _DIALECT | edition | {"title": "Geisterschreck edition", "required": ["format"]}
    scenario = _schema_of(scenario_schema.ScenarioFile, scenario_schema.FORMAT)
    scenario["definitions"] |= edition.pop("definitions")
    scenario["properties"]["edition"]["anyOf"] = [{"type": "string"}, edition]
    return _DIALECT | scenario | {"title": "Geisterschreck scenario"}


def _schema_of(file: type[edition_schema.EditionFile | scenario_schema.ScenarioFile], version: int) -> Schema:
    schema: Schema = _for_toml(file.model_json_schema(ref_template=_REFERENCE))
    schema["definitions"] = schema.pop("$defs")
    schema["properties"]["format"] = {"const": 1} if version == 1 else {"enum": list(range(1, version + 1))}
    return schema


def _for_toml(node: Any) -> Any:
    """TOML has no null, and the titles only repeat the keys."""
    if isinstance(node, list):
        return [_for_toml(entry) for entry in node if entry != {"type": "null"}]
    if not isinstance(node, dict):
        return node
    is_dropped = {"title": isinstance(node.get("title"), str), "default": True}
    return {key: _for_toml(value) for key, value in node.items() if not is_dropped.get(key)}


def _let_figures_be_marked(edition: Schema) -> None:
    del edition["required"]
    for name, table in edition["definitions"].items():
        if name == edition_schema.CardTable.__name__:
            continue
        table.pop("required", None)
        for key, figure in table["properties"].items():
            if "$ref" not in figure:
                marks = {"enum": list(edition_schema.MARKS)}
                marked = {"type": "object", "propertyNames": marks, "additionalProperties": figure, "maxProperties": 1}
                table["properties"][key] = {"description": figure.get("description", key), "anyOf": [figure, marked]}
