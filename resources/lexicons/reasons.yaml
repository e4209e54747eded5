# The sentences that explain links. {a} is the mention and {b} the link's other end, each in quotation marks.

# By rule. `right` is the share of its links that were right under `penn` on the training articles, where it made 20 or
# more. It only orders links that have no probability.
links:
  same-name: {right: 0.88, says: "The same name comes again."}
  same-place: {right: 0.92, says: "{a} and {b} name the same place."}
  same-date: {right: 0.67, says: "{a} and {b} work out to the same date."}
  respelled: {says: "{a} and {b} are two spellings of one name."}
  surname: {right: 0.8, says: "Of {a} and {b}, one is the other's surname."}
  first-name: {right: 0.67, says: "Of {a} and {b}, one is the other's first name."}
  nickname: {says: "{a} is a nickname for {b}."}
  shorter-given-names: {says: "{a} and {b} have one surname, and their given names agree."}
  inner-name: {says: "{a} is a part of {b}, the full name."}
  leading-words: {right: 0.38, says: "Of {a} and {b}, one name is the other's opening words."}
  closing-words: {says: "{a} repeats the closing words of {b}."}
  acronym: {says: "Of {a} and {b}, one is the other's initials."}
  defined-acronym: {says: "The text gives {a} as the short form of {b}."}
  ticker: {says: "The text gives {a} as the stock symbol of {b}."}
  reordered: {says: "{a} and {b} are the same words in another order."}
  without-generic-word: {says: "{a} and {b} differ only by a word such as “Mount” or “River”."}
  substring: {says: "Of {a} and {b}, one name is a part of the other."}
  inside-description|restricted-name|no-proper-noun|inside-longer-name|kind-of-thing|only-a-modifier|ordinary-word:
    {right: 0.4, says: "The same name comes again, though perhaps not for the same thing."}
  appositive|further appositive|appositive description: {right: 0.63, says: "{a} stands beside {b} and describes it."}
  appositive title|title: {says: "{a} is given as a title of {b}."}
  appositive after a title|appositive name: {right: 0.9, says: "{a} stands beside {b} and gives its name."}
  appositive acronym: {says: "The text gives {a} as the short form of {b}."}
  predicate nominal|predicate title|predicate name|predicate plural|predicate description:
    {right: 0.88, says: "The sentence equates {b} with {a}."}
  remain or become: {right: 0.61, says: "The sentence says that {b} becomes or remains {a}."}
  serve as|succeed as: {says: "The sentence gives {a} as the role of {b}."}
  object as|object to be: {right: 0.68, says: "In this sentence {b} is taken or chosen as {a}."}
  named: {says: "In this sentence {b} is called or made {a}."}
  value: {says: "The sentence gives {a} as the amount of {b}."}
  restated sum: {says: "{a} restates {b} in other terms."}
  defined term: {says: "The brackets define {a} as a term for {b}."}
  same words: {right: 0.71, says: "{a} repeats the words of {b}."}
  same noun: {right: 0.73, says: "{a} repeats the noun of {b}."}
  fewer words: {right: 0.66, says: "{a} is a shorter form of {b}."}
  new words: {right: 0.4, says: "{a} repeats the noun of {b}, and adds to the description."}
  headline: {says: "{a} spells out {b} of the headline."}
  reflexive: {right: 0.61, says: "{a} must point into its own sentence, and {b} fits."}
  cataphora: {right: 0.8, says: "{a} is in an opening phrase, which looks ahead to the subject, {b}."}
  unique-in-text: {says: "The text so far has no other entity that {a} can stand for."}
  unique-nearby: {right: 0.84, says: "In this sentence and the last, no other entity fits {a} as well."}
  unique-in-sentence: {right: 0.55, says: "In this sentence so far, no other entity fits {a} as well."}
  last-speaker: {says: "{a} is being quoted, and {b} is the latest fitting subject outside the quotations."}
  speaking-organization: {says: "{a} says something, and {b} is the latest organization to be a subject."}
  same-source: {says: "{a} say something, and {b} were the latest to do so."}
  conjoined-owner: {right: 0.74, says: "{a} is in the second half of a pair, and points back to {b} in the first."}
  owning-organization: {says: "The clause's subject is abstract, so {b}, an organization, is the likelier owner."}
  own-subject: {right: 0.79, says: "{b} is the subject of the clause that holds {a}."}
  enclosing-subject: {right: 0.73, says: "{b} is the subject of a clause around that of {a}."}
  same-possessive|same-pronoun: {right: 0.78, says: "The same pronoun has just been used for this entity, and for no other."}
  previous-subject: {right: 0.69, says: "{a} is a subject, and {b} is the one fitting subject of the last sentence."}
  most-salient: {right: 0.46, says: "Of the candidates, {b} is the most prominent by its role, nearness and earlier mentions."}
  search-back: {right: 0.85, says: "Nothing close by fits {a}, and {b} is the most prominent candidate further back."}
  guess-centre: {right: 0.4, says: "This is a guess: {b} is the most prominent of the entities already under discussion."}
  guess-recent: {right: 0.4, says: "This is a guess: {b} is the latest of the prominent candidates."}
  nearest: {says: "{b} is the nearest candidate that agrees with {a}."}
  noun-as-pronoun: {right: 0.48, says: "{a} stands in for a name, and {b} is the likeliest of that sort before it."}
  speaker: {right: 0.94, says: "{a} stands for whoever is speaking, or their side, and so does {b}."}
  hearer: {right: 0.8, says: "{a} stands for whoever is spoken to, and so does {b}."}
  writer: {right: 0.95, says: "Outside quotations, {a} and {b} both stand for the writer or the writer's side."}
  reader: {right: 0.94, says: "Outside quotations, {a} and {b} both stand for the reader."}
right_otherwise: 0.7

# Why a candidate lost, or is kept apart.
objections:
  less-likely|less-likely-name: The chosen link was likelier.
  below-threshold: That is too unsure for a link.
  less-salient: Another candidate was more prominent.
  none-stands-out|ambiguous-name: It fits, but no candidate stood out.
  vetoed: A rule keeps the two apart.
  gender|genders-differ|different-sex: The genders differ.
  different-titles: One title is a married woman's, and the other is not.
  number|numbers-differ|number differs: One is singular and the other plural.
  animacy: It is not the kind of being or thing that {a} can stand for here.
  person: It stands for the speaker or the hearer, and {a} for someone else.
  names-differ|each has its own name or value: Each has a name or a value of its own.
  owners-differ: They belong to different organizations or places.
  speakers-differ: They belong to different speakers.
  same-clause: Both belong to one verb, so one entity would need a word like “itself”.
  contains-it|one holds the other: One phrase lies inside the other.
  is-the-speaker: That is who is speaking, who would have said “I”.
  is-spoken-of: That is who is being spoken of, and not who speaks.
  names-nobody: It names nobody that a later sentence could refer to.
  owner: An owner is not the thing owned.
  different-first-names: The first names differ.
  relatives: One is introduced as the other's relative.
  different-endings: The names end differently.
  different-types: They name different kinds of thing.
  dateline-source: In a dateline, the brackets do not hold another name of the town.
  modifiers conflict|prepositional modifiers conflict: They share a noun but are described differently.
  possessors conflict: They have different owners.
  stop list: The noun is too vague to go by, or the phrase brings in something new.
  a measure: "{a} is a measure, and names no thing."
  only a modifier: "{b} only modifies another noun."
  antecedent has fewer words: "{a} adds words that {b} lacks."
  too far: It is too far back.
  not definite: "{a} is not worded as something already mentioned."

# Where the two ends have the same words.
this: this {}
earlier: the earlier {}
later: the later {}

weighed: What weighed most is that {}.
opaque: The neural model read the passage and found {b} the likeliest that no rule bars, but cannot say what swayed it.
agreed: "A rule agrees: {}"
nothing_weighed: The model found {b} the likeliest, with no one clue standing out.

# For a feature of the linker, the first clause whose conditions it meets. A bare attribute asks only that the feature
# has it. `pronoun` is added: yes if the mention is one. Of clauses with one topic, the heaviest is given.
clues:
  - [rules, rule_chain=same-chain|same-entity, the rules put them in one chain]
  - [rules, names=link|evidence, the rules for names link them]
  - [rules, patterns=link|evidence, the sentence's grammar equates them]
  - [rules, descriptions=link|evidence, the rules for descriptions link them]
  - [rules, pronouns=link|evidence, the rules for pronouns link them]
  - [rules, names=none patterns=none descriptions=none pronouns=none, no rule speaks against it]
  - [rules, rule=none, no rule speaks against it]
  - [rules, rule, a rule picked out this pair]
  - [words, match=same-noun pronoun=yes, both are forms of one pronoun]
  - [words, match=same-words, they have the same main words]
  - [words, match=same-noun nearer_nouns=0, no nearer phrase shares their noun]
  - [words, match=same-noun, they share their main word]
  - [words, match=first-name, the names begin alike]
  - [words, match=noun-in-anaphor|noun-in-antecedent, the main word of one occurs in the other]
  - [words, name_words_found=all, every word of the name occurs in the earlier phrase]
  - [words, name_words_found=some, part of the name occurs in the earlier phrase]
  - [grammar, role=appositive, it has the form of an added description]
  - [grammar, relation=appos, it has the form of an added description]
  - [grammar, role=predicate, it has the form of a statement of what something is]
  - [grammar, binding=own-subject, "{b} is the subject of the pronoun's clause"]
  - [grammar, binding=upper-subject, "{b} is the subject of the enclosing clause"]
  - [grammar, binding=later-subject, the pronoun looks ahead to a subject]
  - [grammar, binding=same-clause, both are in one clause]
  - [grammar, tie=same-verb, both depend on the same verb or noun]
  - [grammar, tie=same-governor|governs|is-governed, the sentence's grammar ties them closely]
  - [speaker, binding=speaker, "{b} is who is speaking"]
  - [speaker, voices=same, one speaker says both]
  - [speaker, antecedent.is_speaker=1, "{b} is someone who is quoted"]
  - [meaning, wordnet=synonym, their nouns can mean the same]
  - [meaning, wordnet=broader, "{a} is a more general word for {b}"]
  - [meaning, wordnet=narrower, "{a} is a more specific word for {b}"]
  - [meaning, similarity=6|7|8|9|10|11, their nouns are close in meaning]
  - [meaning, role_similarity=6|7|8|9|10|11, "{a} suits the way in which {b} was described"]
  - [kind, animacy=person antecedent.animacy=person, both seem to be people]
  - [kind, animacy=organization antecedent.animacy=organization, both seem to be organizations]
  - [kind, animacy=place antecedent.animacy=place, both seem to be places]
  - [kind, animacy=thing antecedent.animacy=thing, both seem to be things]
  - [fit, fit=3|4|5 nearer_fits=0, no nearer candidate suits the pronoun]
  - [fit, fit=3|4|5, the pronoun suits it]
  - [fit, genders=agrees, they agree in gender]
  - [fit, numbers=agrees, they agree in number]
  - [fit, number=singular|collective antecedent.number=singular|collective, both are singular]
  - [fit, number=plural antecedent.number=plural, both are plural]
  - [fit, type=they antecedent.type=plural|coordination, "{b} is plural"]
  - [prominence, antecedent.zone=headline, "{b} is in the headline"]
  - [prominence, antecedent.place=0, "{b} is in the article's first sentence"]
  - [prominence, antecedent.topic=0, "{b} is the first thing that the article speaks of"]
  - [prominence, antecedent.opens=0, "{b} is the first thing mentioned in its sentence"]
  - [prominence, antecedent.function=nsubj|nsubj:pass, "{b} is a subject"]
  - [prominence, antecedent.relation=nsubj|nsubj:pass, "{b} is a subject"]
  - [prominence, antecedent.uses=4|5|6|7|8|9|10|11, the entity is mentioned often]
  - [speaker, antecedent.reports=1, "{b} is reported as saying something"]
  - [distance, nesting=adjacent|one-word-between, they stand side by side]
  - [distance, nesting=inside|in-its-tail, one phrase lies inside the other]
  - [distance, sentences=0, they are in one sentence]
  - [distance, sentences=1, they are in neighbouring sentences]
  - [distance, mentions=0|1|2|3, few phrases lie between them]
  - [distance, paragraphs=0, they are in one paragraph]
  - [meaning, cluster, "such words are often used for such an entity"]
  - [meaning, noun pronoun=no, "such words are often used for such an entity"]
  - [meaning, category, "such words are often used for such an entity"]
  - [grammar, relation antecedent.relation, their roles in their sentences often go together]
  - [usual, type=definite|demonstrative, "a phrase worded like this one usually points back to something"]
  - [usual, "", "such pairs were often linked in the texts that the model learned from"]
