"""PDF: LaTeX's default fonts have no underscore, so it draws a short rule on the baseline."""

from linksift._read.formats.pdf_drawing import Drawing, Fragment, Rule

# Lengths are in ems.
_SHORTEST, _LONGEST = 0.2, 0.65
_THICKEST = 0.1
_LOWEST, _HIGHEST = -0.03, 0.08  # an underline is lower, and a fraction's bar higher
_OVERLAP, _WIDEST_GAP = 0.03, 0.2  # to the letter beside it


def with_underscores(drawing: Drawing) -> list[Fragment]:
    """The page's fragments, and one for each rule that stands for an underscore."""
    fragments: list[Fragment] = []
    done = 0
    for rule in drawing.rules:
        fragments += drawing.fragments[done : rule.drawn_after]
        done = rule.drawn_after
        if underscore := _underscore(rule, [*fragments[-1:], *drawing.fragments[done : done + 1]]):
            fragments.append(underscore)
    return fragments + drawing.fragments[done:]


def _underscore(rule: Rule, neighbours: list[Fragment]) -> Fragment | None:
    """It reaches to the letters that it stands beside, and lies under none."""
    start = end = model = None
    for text in neighbours:
        # From here on, the text runs from 0 to `length` along the real axis.
        unit = text.direction * text.em
        length = ((text.end - text.start) / unit).real
        one, other = ((corner - text.start) / unit for corner in (rule.corner, rule.opposite))
        left, right = sorted((one.real, other.real))
        if not (
            _SHORTEST < right - left < _LONGEST
            and abs(one.imag - other.imag) < _THICKEST
            and _LOWEST < (one.imag + other.imag) / 2 < _HIGHEST
        ):
            continue
        if left < length - _OVERLAP and right > _OVERLAP:
            return None
        if -_OVERLAP <= left - length < _WIDEST_GAP:
            model, start, end = text, text.end, end or text.start + right * unit
        elif -_OVERLAP <= -right < _WIDEST_GAP:
            model, start, end = text, start or text.start + left * unit, text.start
    if model is None or start is None or end is None:
        return None
    return model._replace(
        text="_",
        glyphs=1,
        start=start,
        end=end,
        letter_spacing=0,
        uncertainty=0,
        texts=("_",),
        widths=(abs(end - start) / model.unit,),
    )
