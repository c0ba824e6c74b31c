"""Propose claims with a language model, part by part, and hold each against the source."""

from collections.abc import Sequence

from biookf.distill import prompt, proposals, reading
from biookf.distill.names import Names, Reader, Thing
from biookf.distill.proposals import Proposal, Proposed, Rejected
from biookf.distill.reading import Part
from biookf.distill.replies import CutOff, NoAnswer, Replies
from biookf.evidence.text import SourceText
from biookf.model import progress

_MOST_HALVINGS = 2
_MOST_NODES = 60
# One name often serves both, and a model chooses between them at a whim.
_AKIN = ({"Disease", "Phenotype"}, {"Molecule", "MolecularClass"})


def propose(texts: Sequence[SourceText], names: Names, replies: Replies) -> Proposed:
    run, parts = _Run(texts, names, replies), reading.parts(texts)
    for part in progress.track(parts, f"Asking {replies.service.name}…", len(parts)):
        run.read(part, _MOST_HALVINGS)
    return run.found


class _Run:
    def __init__(self, texts: Sequence[SourceText], names: Names, replies: Replies) -> None:
        self.texts, self.replies, self.found = texts, replies, Proposed()
        self.reader = Reader(names, "\n\n".join(text.body.text for text in texts))

    def read(self, part: Part, halvings: int) -> None:
        """A part whose reply is cut off is asked again in halves."""
        named = dict.fromkeys(mention.thing for mention in self.reader.mentions(part.text))
        nodes = [thing for thing in named if thing.origin == "bundle"][:_MOST_NODES]
        preface = prompt.known_nodes(nodes)
        try:
            faulty = self._sift(self.replies.claims(prompt.question(part.text), preface))
        except NoAnswer as error:
            halves = part.halves() if halvings and isinstance(error, CutOff) else []
            for half in halves:
                self.read(half, halvings - 1)
            if not halves:
                self.found.unread.append(f"`{part.section}` was not read in full: {error}.")
            return
        if faulty:
            self.found.rejected += self._repair(part, faulty, preface)

    def _repair(self, part: Part, faulty: list[Rejected], preface: str) -> list[Rejected]:
        """The claims that a second try did not mend, with what was first wrong with them."""
        before = len(self.found.claims)
        try:
            again = self._sift(self.replies.claims(prompt.repair(part.text, faulty), preface))
        except NoAnswer as error:
            return [Rejected(f.claim, [*f.reasons, f"Not repaired: {error}."]) for f in faulty]
        mended = {_ends(claim) for claim in self.found.claims[before:]}
        left = [each for each in faulty if _ends(self._resolved(each.claim)) not in mended]
        listed = {_ends(each.claim) for each in left}
        return left + [each for each in again if _ends(each.claim) not in listed]

    def _sift(self, answers: list[object]) -> list[Rejected]:
        """Keep the claims that pass, and return the others."""
        faulty: list[Rejected] = []
        for row, faults in map(prompt.read_claim, answers):
            claim = row if faults else self._resolved(row)
            if faults := faults or proposals.objections(claim, self.texts):
                faulty += [Rejected(row, faults)] if Rejected(row, faults) not in faulty else []
            else:
                self.found.claims.append(claim)
        return faulty

    def _resolved(self, row: Proposal) -> Proposal:
        """The row with each end as the bundle or a lexicon has it."""
        row = dict(row)
        for role in ("subject", "object"):
            name, kind = row.get(role, ""), row.get(f"{role}_type", "")
            if thing := _of_type(self.reader.meanings(name), kind):
                row |= proposals.end(role, thing, self._wording(thing, name, row))
        return row

    def _wording(self, thing: Thing, name: str, row: Proposal) -> str:
        """What the quote calls a thing, which the model may have given by another name."""
        quote = row.get("supporting_text", "")
        found = (m.wording for m in self.reader.mentions(quote) if m.thing == thing)
        return next(found, name)


def _of_type(things: list[Thing], kind: str) -> Thing | None:
    akin = [thing for thing in things if {thing.type, kind} in _AKIN and thing.origin != "text"]
    return next(iter([thing for thing in things if thing.type == kind] or akin), None)


def _ends(claim: Proposal) -> frozenset[str]:
    return frozenset(claim.get(role, "").casefold() for role in ("subject", "object"))
