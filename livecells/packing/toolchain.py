"""Goes once its importers name the files below."""

from livecells.packing.cache import stage as stage
from livecells.packing.files import Files as Files
from livecells.packing.files import digest as digest
from livecells.packing.files import digest_files as digest_files
from livecells.packing.files import hashed_name as hashed_name
from livecells.packing.files import read_files as read_files
from livecells.packing.files import write_whole as write_whole
from livecells.packing.node import run_node as run_node
from livecells.packing.places import CHECKOUT as CHECKOUT
from livecells.packing.places import ENGINE as ENGINE
from livecells.packing.places import NODE_MODULES as NODE_MODULES
from livecells.packing.places import PACKED as PACKED
from livecells.packing.places import SCRATCH as SCRATCH
from livecells.packing.places import is_checkout as is_checkout
from livecells.packing.places import kernel_sources as kernel_sources
from livecells.packing.places import packed as packed
from livecells.packing.reporting import PackingError as PackingError
from livecells.packing.reporting import log as log
