"""What a domain with a note probably should be."""

from linksift._find.host_typos import with_meant_host
from linksift._find.suggestions import Corrections

CORRECTIONS = Corrections(with_meant_host)
