"""What the teacher's and the students' pages are sent."""

from typing import Any

Json = dict[str, Any]
