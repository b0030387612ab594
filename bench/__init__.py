"""The benchmark. Run it with ``python3 build.py bench``."""
