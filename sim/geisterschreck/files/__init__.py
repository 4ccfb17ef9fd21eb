"""Scenarios, editions, meshes and glTF."""
