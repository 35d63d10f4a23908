"""Install what is needed, then run `porch`, which opens JupyterLab on a table."""

import sys

from environment import install, program, run

if __name__ == "__main__":
    install("notebook,dashboard,lab,class")
    try:
        sys.exit(run(program("porch"), *sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
