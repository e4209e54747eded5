import pytest

import mucoref


@pytest.mark.parametrize(
    ("text", "resolved"),
    [
        ("Oscar Prell lost his keys.", "Oscar Prell lost Oscar Prell's keys."),
        ("Halvor Corp. shut its mill.", "Halvor Corp. shut Halvor Corp.'s mill."),
        (
            "Nora Quill sold her boat. We paid her and sent her a card.",
            "Nora Quill sold Nora Quill's boat. We paid Nora Quill and sent Nora Quill a card.",
        ),
        ("The miners met. Their union agreed.", "The miners met. The miners' union agreed."),
        ("The children left. We saw their teacher.", "The children left. We saw the children's teacher."),
        (
            "The miners met. They're angry, and they've left.",
            "The miners met. The miners are angry, and the miners have left.",
        ),
        (
            "Oscar Prell won. He's happy, and he'll rest.",
            "Oscar Prell won. Oscar Prell's happy, and Oscar Prell will rest.",
        ),
        ("Nora Quill said she'd left.", "Nora Quill said Nora Quill had left."),
        ("A woman came in. She sat down.", "A woman came in. The woman sat down."),
        ("Nora Quill blamed herself.", "Nora Quill blamed herself."),
        ("It is raining. He left.", "It is raining. He left."),
        (
            "Oscar Prell called his sister. She was out.",
            "Oscar Prell called Oscar Prell's sister. Oscar Prell's sister was out.",
        ),
        ("When he retired, Oscar Prell moved.", "When Oscar Prell retired, Oscar Prell moved."),
        ("Mrs. Prell said she was tired.", "Mrs. Prell said Mrs. Prell was tired."),
        ("The committee met. They want a vote.", "The committee met. The committee wants a vote."),
        ("Nora Quill’s firm won’t pay her bills.", "Nora Quill’s firm won’t pay Nora Quill’s bills."),
        ("OSCAR PRELL SAID HE WOULD PAY HIS BILLS.", "OSCAR PRELL SAID OSCAR PRELL WOULD PAY OSCAR PRELL'S BILLS."),
        (
            "  After the race on Monday, Oscar\r\nPrell  said he won.\r\n",
            "  After the race on Monday, Oscar\r\nPrell  said Oscar Prell won.\r\n",
        ),
        ("", ""),
    ],
)
def test_pronouns_are_replaced_grammatically(text, resolved):
    assert mucoref.resolve(text, pipeline="penn").resolved == resolved


def test_descriptions_are_replaced_on_request():
    text = "Halvor Corp., the boat maker, lost money. The company's board met."
    article = mucoref.resolve(text, pipeline="penn")
    assert article.resolved == text
    assert article.resolved_text(descriptions=True) == text.replace("The company's", "Halvor Corp.'s")


@pytest.mark.parametrize("pipeline", ["penn", "default"])
@pytest.mark.parametrize("name", ["Apple", "Shell", "Target", "Ford", "Orbit"])
def test_a_company_named_by_an_ordinary_word_keeps_its_capital(name, pipeline):
    resolved = mucoref.resolve(f"{name} said it would raise prices.", pipeline=pipeline).resolved
    assert resolved == f"{name} said {name} would raise prices."
