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


def resolved(text, **options):
    return mucoref.resolve(text, pipeline="penn").resolved_text(**options)


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Nora Quill joined in May. The club made her captain.", "made Nora Quill captain."),
        ("Nora Quill joined in May. She made her debut.", "made Nora Quill's debut."),
        ("Nora Quill won. Fans gave her flowers.", "gave Nora Quill flowers."),
        ("Nora Quill won. Fans gave her trophy to a museum.", "gave Nora Quill's trophy to a museum."),
        ("Nora Quill won. Fans sent her letters.", "sent her letters."),
        ("The committee met. They have voted and are leaving.", "The committee has voted and is leaving."),
        ("The committee met. They don't want a vote.", "The committee doesn't want a vote."),
        ("Buyers still like Halvor Corp. and the banks trust it.", "trust Halvor Corp."),
        ("Miners came, and we met two of them.", "two of the miners."),
        ("Halvor Inc <HLV> and Brill Corp <BRL> shut their mills.", "shut Halvor Inc and Brill Corp's mills."),
        ("Edith Mary Anne Lorrimer was born in Hull. Lorrimer sold her mill.", "sold Edith Lorrimer's mill."),
        ("Norvale Power Systems Group Inc (NPSG) grew. NPSG shut its mill.", "shut NPSG's mill."),
        ("The town's mayor left. She was ill.", "The town's mayor was ill."),
        ("We met Nora Quill, who gave her age as forty.", "gave Nora Quill's age as forty."),
        ("Lady Quill rang. We were told that her ladyship was ready.", "her ladyship was ready."),
        ("King Olav left. His Majesty thanked his hosts.", "His Majesty thanked King Olav's hosts."),
        ("Oscar Prell fought for his honour.", "for Oscar Prell's honour."),
        ("Nora Quill said she would do her best.", "Nora Quill would do her best."),
        ("The tall, grey, rather shy old banker left. He was ill.", "The banker was ill."),
        ("The 34-year-old alleged drug dealer stood up. He was pale.", "The alleged drug dealer was pale."),
        ("The tall, rather nervous former bank manager left. He was ill.", "The former bank manager was ill."),
        ("The tall, rather nervous would-be buyer left. He was ill.", "The would-be buyer was ill."),
        ("The tall, rather nervous self-styled prophet left. He was ill.", "The self-styled prophet was ill."),
        ("The tall, rather nervous deputy mayor left. He was ill.", "The deputy mayor was ill."),
    ],
)
def test_the_new_words_read_well(text, ending):
    assert resolved(text).endswith(ending)


@pytest.mark.parametrize(
    "text",
    [
        "No miner brought his lamp.",
        "Everyone lost their keys.",
        '"They are old mills," we wrote.',
        "She is Nora Quill.",
        "A buyer must show his or her card.",
        "Gardeners cover plants to shield them.",
    ],
)
def test_what_no_name_fits_is_left_alone(text):
    assert resolved(text, min_probability=0) in (text, text.replace("them", "plants"))


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("The 300 angry ticket-holders lost their seats.", "lost the ticket-holders' seats."),
        ("For $5 a crate growers would burn their trees.", "burn their trees."),
        ("We saw a fur-clad, hairy man crawl out, and his coat was torn.", "the hairy man's coat was torn."),
        ("The retailer said it would close.", "the retailer would close."),
        ("The founder and chairman said she would retire.", "the founder and chairman would retire."),
        ("Brill Inc fell. Halvor Corp said they would cut prices.", "Halvor Corp would cut prices."),
        ('Oscar Prell sighed. "He was a good man," Prell said.', '"He was a good man," Prell said.'),
        ("Tom came in. What did he say, Tom?", "What did he say, Tom?"),
        ("Oscar Prell came in. He thanked Prell.", "He thanked Prell."),
    ],
)
def test_a_pronoun_gets_the_words_that_can_stand_for_it(text, ending):
    assert mucoref.resolve(text).resolved_text(min_probability=0).endswith(ending)


def test_a_weak_link_lowers_the_probability_of_every_pronoun_behind_it():
    article = mucoref.resolve("Oscar Prell met Ivan Roke at noon. He was late. He had lost his keys.")
    links = [mention.probability for mention in article.mentions if mention.kind == "pronoun"]
    first, *later = (each.probability for each in article.resolution(min_probability=0).replacements)
    assert first == pytest.approx(links[0]) and later[0] == pytest.approx(links[0] * links[1], abs=1e-3)
    assert article.resolved_text(min_probability=first).count("He ") == 1
    assert article.resolved_text(min_probability=first + 0.01) == article.text


def test_they_for_two_parties_names_both():
    article = mucoref.resolve("Edith Marsh met Owen Tarrant in Leeds. They married a year later.")
    assert article.resolved.endswith("Edith Marsh and Owen Tarrant married a year later.")
    [plural] = article.plurals
    assert article.replacements[0].probability == pytest.approx(plural.probability**2, abs=1e-3)
    assert (plural.text, [each.text for each in plural.antecedents]) == ("They", ["Edith Marsh", "Owen Tarrant"])
    assert not article.chains or all(len({each.text for each in chain} - {"They"}) == 1 for chain in article.chains)


@pytest.mark.parametrize("pipeline", ["penn", "default"])
def test_they_is_never_given_to_one_of_two_parties(pipeline):
    text = "Halvor Corp sued Brill Inc in May. They settled on Friday."
    last = mucoref.resolve(text, pipeline=pipeline).resolved_text(min_probability=0).partition(". ")[2]
    assert last in ("They settled on Friday.", "Halvor Corp and Brill Inc settled on Friday.")


def test_where_the_parties_are_unsure_they_gets_their_description():
    text = "Halvor Corp sued Brill Inc. The two firms said they would settle."
    assert resolved(text, min_probability=1).endswith("the two firms would settle.")


def test_speakers_are_named_on_request():
    article = mucoref.resolve(turns=[("Nora Quill", "I'm late. Do you have my keys?"), ("Ivan Roke", "I lost them.")])
    assert "I'm late. Do you have my keys?" in article.resolved
    named = article.resolved_text(speakers=True)
    assert "Nora Quill is late. Does Ivan Roke have Nora Quill's keys?" in named and "Ivan Roke lost" in named
    assert resolved('"I want my mill," Nora Quill said.', speakers=True).startswith("\"Nora Quill wants Nora Quill's")


def test_quotations_and_protected_spans_can_be_spared():
    text = 'The miners met. "They are angry," we said. They\'re tired.'
    assert resolved(text, quotations=False) == text.replace("They're", "The miners are")
    clitic = text.index("'re")
    assert resolved(text, protect=[(clitic, clitic + 3)]) == text.replace("They are", "The miners are")
    with pytest.raises(mucoref.MucorefError, match="no span of the text"):
        resolved(text, protect=(3, 8))


@pytest.mark.parametrize("pipeline", ["penn", "default"])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Halvor Energy's revenue doubled.", "bought a pipeline."),
        ("Acme's profit rose.", "hired Oscar Prell."),
        ("Tarvell Corp.'s debt fell.", "expects a good year."),
    ],
)
def test_a_thing_is_never_made_to_do_a_firms_deed(first, second, pipeline):
    subject = mucoref.resolve(f"{first} It {second}", pipeline=pipeline).resolved[len(first) + 1 : -len(second) - 1]
    assert subject == "It" or first.startswith(f"{subject}'s")


def test_an_owner_whose_name_is_an_ordinary_word_keeps_its_capital():
    resolved = mucoref.resolve("Acme's profit rose. Analysts praised it.", pipeline="penn").resolved
    assert resolved.endswith("praised Acme's profit.")
