import subprocess
import sys


def test_importing_the_kit_leaves_tileds_parser_for_later():
    code = "import sys, tilestep; sys.exit('pytiled_parser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
