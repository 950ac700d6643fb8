"""Requirements are read as the `packaging` library reads them."""

import godot  # noqa: F401  (so that these run in the engine)
import pytest
from godot._export.requirements import canonical, parse_requirement
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement

VERSIONS = st.builds(
    "{} {} '{}'".format,
    st.sampled_from(["python_version", "python_full_version", "implementation_version"]),
    st.sampled_from(["<", "<=", "==", "!=", ">=", ">", "~="]),
    st.sampled_from(["2.7", "3.9", "3.11", "3.11.0", "3.11.40", "3.12", "3.100", "4.0"]),
)
OTHERS = st.sampled_from(
    [
        'sys_platform=="linux"',
        "os.name != 'posix'",
        "'inu' in sys_platform",
        "platform_machine not in 'arm64 wasm32'",
        "python_full_version == '3.11.*'",
        "python_version != '3.*'",
        "'3.9' < python_version",
        "extra == 'Fancy_Looks'",
        "extra != 'other'",
    ]
)
MARKERS = st.recursive(
    VERSIONS | OTHERS,
    lambda inner: st.builds(
        str.format, st.sampled_from(["{} and {}", "{} or {}", "({} or {})"]), inner, inner
    ),
    max_leaves=5,
)
HEADS = st.sampled_from(["A.b_c", "a[x, Y_z]>=1,<2", "a (==1.*)", "a[x] @ file:///a;b "])


@given(HEADS, MARKERS, st.sampled_from(["", "fancy-looks", "other"]))
def test_a_requirement_means_what_it_means_to_an_installer(head, marker, extra):
    ours, theirs = parse_requirement(f"{head}; {marker}"), Requirement(f"{head}; {marker}")

    assert ours.name == canonical(theirs.name)
    assert ours.extras == set(map(canonical, theirs.extras))
    assert ours.applies(extra) == theirs.marker.evaluate({"extra": extra})


def test_a_version_of_the_old_kind_is_left_to_the_installer():
    assert parse_requirement("Py_TZ (>dev, >=1.0.*); os_name == 'posix'").name == "py-tz"


@pytest.mark.parametrize(
    "marker", ["os_name", "colour == 'red'", "os_name = 'a'", "(" * 5000], ids=range(4)
)
def test_a_condition_that_cannot_be_read_is_refused(marker):
    with pytest.raises(ValueError, match="cannot be read"):
        parse_requirement(f"a; {marker}")
