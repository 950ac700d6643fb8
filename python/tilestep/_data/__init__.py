"""# Data files

The rules that all the kit's YAML files share, and how their faults are reported. [Keys of the data
files](keys.md) lists what each kind of file takes, and `load_data` reads a game's own files under
the same rules.

Each loader takes a path. With `text=`, it reads that text instead, and the path is only the name in
messages. A wrong file raises `DataError`, which has all its faults at once.

```python
from tilestep import DataError, load_data

try:
    load_data("prices.yaml", dict[str, int], text="rope: cheap")
except DataError as error:
    assert str(error).startswith('prices.yaml:1: "rope" must be a whole number')
else:
    raise AssertionError("the file has a fault")
```

A path may begin with `res://` or `user://`, also for `tilestep check`. In the engine, such a file
may lie in an exported pack. Without the engine, `res://` is the nearest folder with a
`project.godot`, from the current one up, and `user://` is where Godot keeps that project's files.

## How YAML is read

Keywords and directions ignore letter case, and may have `-` or a space in place of `_`. Your own
names must match exactly. Numbers are always decimal. A truth value is `true`, `yes` or `on`, or
else `false`, `no` or `off`.

Anchors and aliases work. Tags, merge keys, repeated keys and a second document are faults. You may
indent with tabs, unless the meaning would depend on whether a tab is 2, 4 or 8 wide.

| Limit | Value |
|---|---|
| size | 1,000,000 bytes |
| nesting | 32 levels |
| values, with aliases expanded | 200,000 |
| steps in a plan file | 1,000,000 |
| faults that are reported | 100 |

::: tilestep._check
"""
