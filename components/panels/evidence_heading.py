"""The title of the evidence panel, and the sentence below it."""

from wordbasket.analytics import formats
from wordbasket.analytics.settings.section import Names
from wordbasket.analytics.trends.periods import span_text
from wordbasket.analytics.wording import counted
from wordbasket.components.page import Content, Context
from wordbasket.components.widgets.basic import user_text
from wordbasket.views import data
from wordbasket.views.codebook import codebook, matcher
from wordbasket.views.evidence import Subject, documents_in_scope, subject_documents, subject_uses


def title(subject: Subject) -> Content:
    if subject.predicted is not None:
        if subject.predicted == subject.group:
            return [user_text(subject.predicted), ", rightly classified"]
        return [user_text(subject.group or ""), " taken for ", user_text(subject.predicted)]
    if subject.right and not subject.is_pair:
        left, right = (user_text(formats.side(side)) for side in (subject.left, subject.right))
        return [left, " ⇒ ", right]
    return user_text(subject.phrase or formats.side(subject.names))


def sentence(context: Context, subject: Subject, count: int) -> str:
    """For any subject but a rule. `count` is the number of its documents."""
    noun = context.nouns.documents
    if subject.predicted is not None:
        return f"{counted(count, noun)}, judged by a model that had not seen them."
    if subject.is_poor or subject.periods or subject.edited_theme:
        return _scope_sentence(context, subject, count)
    used = _uses(context, subject, counter=False)
    if subject.document is not None:
        return f"{used} {context.nouns.document} {subject.document + 1:,}."
    if subject.group is None:
        total = len(data.documents(context.study))
        return f"{used} {count:,} of the {counted(total, noun)} ({formats.percent(count / total)})."
    text = (
        f"{used} {counted(count, noun)} where {context.value('grouping.group')} is {subject.group}"
    )
    if subject.is_compared:
        others = len(subject_documents(context.study, subject, True))
        where = f"where it is {subject.other_group}" if subject.other_group else "others"
        text += f". {_uses(context, subject, counter=True)} {others:,} {where}"
    return f"{text}."


def _scope_sentence(context: Context, subject: Subject, count: int) -> str:
    """For a subject among the poor scores, in some periods, or in the editor of a theme."""
    study, noun = context.study, context.nouns.documents
    if theme := subject.edited_theme:
        if matcher(study).parse(subject.entry).excludes:
            return f"It rules {counted(count, noun)} out of the theme {theme}."
        if subject.entry in codebook(study).entries(theme):
            return f"It is in {counted(count, noun)} of the theme {theme}."
        return f"It would bring {counted(count, noun)} to the theme {theme}."
    if subject.is_poor:
        scored = count + len(subject_documents(study, subject, True))
        share = f" ({formats.percent(count / scored)})" if scored else ""
        return f"Of its {counted(scored, noun)} with a score, {count:,} are poor{share}."

    def in_periods(ends: Names, counter: bool) -> str:
        part, total = (
            len(each(study, subject, counter)) for each in (subject_documents, documents_in_scope)
        )
        share = f" ({formats.percent(part / total)})" if total else ""
        return f"{part:,} of the {counted(total, noun)} of {span_text(*ends)}{share}"

    parts = [in_periods(subject.periods, False)]
    parts += [in_periods(subject.other_periods, True)] if subject.other_periods else []
    where = f", where {context.value('grouping.group')} is {subject.group}" if subject.group else ""
    return f"In {', and in '.join(parts)}{where}."


def _uses(context: Context, subject: Subject, counter: bool) -> str:
    """The start of a sentence that goes on with documents: "Used 12 times in", or "In"."""
    study, is_text = context.study, context.nouns.is_text
    uses = subject_uses(study, subject, counter) if is_text else None
    return "In" if uses is None else f"Used {counted(uses, 'times')} in"
