"""The stated limits on input. docs/limits.md lists them for users."""

MAX_FILE_BYTES = 10 * 2**20
MAX_POINTS = 5_000
MAX_KERNEL_POINTS = 2_000
MAX_COORDINATE = 1e15
MAX_NAME_LENGTH = 80
# Room for the largest scene with a pinned copy of itself, at 17 digits a coordinate.
MAX_SCENE_BYTES = 2**20
# Many proxies refuse a request line beyond 8 KiB.
MAX_LINK_LENGTH = 8_000
MAX_SLIDES = 100
MAX_CAPTION_LENGTH = 500
