# Syntactic patterns. Model-written. The notation is in docs/annotators/links.md.
# Each path starts at the describing phrase and ends at the phrase described. The first pattern that matches wins.

words:
  idiom: case matter sign reminder couple bit lot way result
  distance: miles kilometers kilometres km meters metres yards feet blocks
  hedge: just only almost about merely simply sometimes often usually like
  noun: NN NNS NNP NNPS
  determined: definite indefinite possessive
  loose: conj nmod obl parataxis list dep nmod:unmarked nsubj
  close: ', . ; : -- ) " none and'
  remain: remain become became stay
  serve: serve work continue resign retire act function double emerge qualify rank step start begin began stay remain
  call: >
    call name rename dub title entitle term label nickname consider deem declare proclaim elect reelect appoint
    reappoint nominate designate crown
  succeed: succeed replace join
  regard: >
    know known knew describe define regard see saw seen view refer identify recognize recognise consider treat hire name
    appoint elect choose chose chosen select nominate install confirm swear sworn list cite hail
  climb: >
    rise rose risen climb increase grow grew grown jump surge soar advance improve widen swell double triple recover
    rebound edge fall fell fallen drop decline decrease slip slide slid sink sank plunge tumble dip ease narrow shrink
    shrank amount come came
  total: total equal reach average
  stand: stand stood close end open remain estimate value price put set
  raise: raise lift boost increase cut lower reduce trim slash bring brought
  quantity: >
    profit profits loss losses income earnings revenue revenues sales turnover price prices cost costs rate rates
    dividend payout deficit surplus debt value salary fee charge gain gains total amount sum budget yield inflation
    unemployment spending assets reserves exports imports net

patterns:
  # 23 billion marks (15 billion dollars); $53 million, or 20 cents a share
  - rule: restated sum
    path:
      - {kind: money, preposition: none, after: or (}
      - {go: previous, kind: money}

  # Profits climbed to $11 million. Of "from $4 to $5" only the latest value counts.
  - rule: value
    path:
      - {kind: money number, preposition: to}
      - {go: head, verb: "@climb", is: asserted}
      - {go: subject, kind: nominal}
  # Profits rose 5% to $11 million, where the parser ties the value to the change.
  - rule: value
    path:
      - {kind: money number, preposition: to}
      - {go: head, kind: money number, preposition: none by from}
      - {go: head, verb: "@climb", is: asserted}
      - {go: subject, kind: nominal}
  # The bank raised its rate to 8%.
  - rule: value
    path:
      - {kind: money number, preposition: to}
      - {go: head, verb: "@raise", is: asserted}
      - {go: patient, kind: nominal}
  # Sales totalled $4 million.
  - rule: value
    path:
      - {kind: money number, relation: obj xcomp}
      - {go: head, verb: "@total", is: asserted}
      - {go: subject, word: "@quantity"}
  # The deficit stood at $2 billion.
  - rule: value
    path:
      - {kind: money number, preposition: at}
      - {go: head, verb: "@stand", is: asserted}
      - {go: subject, word: "@quantity"}
  # The price is $5.
  - rule: value
    path:
      - {kind: money number, role: predicate, preposition: none, has: cop, is: asserted}
      - {go: subject, word: "@quantity"}
  # a loss of $2 million
  - rule: value
    path:
      - {kind: money, preposition: of}
      - {go: head, word: "@quantity"}

  # Ida Prowse, the chairman. The paper's filter on capitals turns down "Duluth, Minn." and "Al Bert, 49".
  - rule: appositive
    path:
      - {relation: appos, kind: nominal, after: ",", word_not: "@distance", is_not: capitalized}
      - {go: head, kind: name}
    where: same_sort side_by_side
  # bought from Rouge Steel, a unit of Ford, where the parser ties the appositive to an earlier noun
  - rule: appositive
    path:
      - {relation: appos, kind: nominal, tag: NN, after: ",", determiner: indefinite, is_not: listed}
      - {go: previous, type: corporation}
    where: same_sort
  # Tarvell's president, Ida Prowse
  - rule: appositive after a title
    path:
      - {relation: appos, kind: name, after: ","}
      - {go: head, kind: nominal, is: honorific}
    where: same_sort
  # Ida Prowse, Chairman of Tarvell; Ida Prowse, 49, a director
  - rule: appositive title
    path:
      - {relation: appos, kind: name nominal, after: ",", is: honorific, is_not: plural}
      - {go: head, type: person}
  # John Smith, president of Acme, a former worker
  - rule: further appositive
    path:
      - {relation: appos, kind: nominal, after: ",", determiner: "@determined", is: person, is_not: plural}
      - {go: head, type: person}
  # The same where the parser saw no apposition.
  - rule: appositive title
    path:
      - {relation: "@loose", kind: nominal, preposition: none, after: ",", is: honorific, is_not: plural listed}
      - {go: previous, type: person}
  # the president of the Coffee Institute, Ida Prowse, wherever the parser ties the name
  - rule: appositive after a title
    path:
      - {type: person, after: ",", before: ", .", is_not: listed}
      - {go: previous, kind: nominal, determiner: definite possessive, is: honorific, is_not: plural}
  # its newest mill, Boreal
  - rule: appositive name
    path:
      - {relation: appos, kind: name, after: ', "', before: "@close"}
      - {go: head, kind: nominal, determiner_not: none, preposition_not: of, is_not: capitalized}
    where: same_sort side_by_side
  # sea surface salinity (SSS)
  - rule: appositive acronym
    path:
      - {relation: appos, kind: name nominal, after: (, before: ), is: acronym}
      - {go: head, kind: name nominal}
    where: side_by_side same_initial
  # Two common nouns are as often the start of a list: citral, an aromatic compound
  - rule: appositive description
    path:
      - {relation: appos, kind: nominal, after: ",", determiner: "@determined", is_not: capitalized listed}
      - {go: head, kind: nominal name, preposition_not: of}
    where: same_sort same_number
    verdict: evidence

  # We consider him to be a fun-loving guy.
  - rule: object to be
    path:
      - {relation: xcomp, role: predicate, kind: nominal name, preposition: none, has: cop, is: asserted}
      - {go: head, has: obj iobj nsubj:pass}
      - {go: patient, is: specific}
    where: same_sort
  # Where a list of descriptions ends is too often misread: he is a poet, a spy and the author of a play.
  - rule: predicate description
    path:
      - {role: predicate, kind: nominal, tag: "@noun", is: coordinated copular asserted, is_not: honorific}
      - {go: subject}
    where: same_sort
    verdict: evidence
  - rule: predicate description
    path:
      - {role: predicate, kind: nominal, determiner: indefinite, is: coordinated copular asserted}
      - {go: subject}
    where: same_sort
    verdict: evidence
  # Tarvell is the largest maker; Fred, who is Wilma's husband
  - rule: predicate nominal
    path:
      - role: predicate
        kind: nominal
        tag: "@noun"
        determiner: "@determined"
        word_not: "@idiom"
        relation_not: xcomp
        has: det nmod:poss
        has_not: "@hedge"
        is: copular asserted
      - {go: subject, preposition: none, tag_not: JJ CD VBG}
    where: same_sort same_number
  # It is one of the largest.
  - rule: predicate nominal
    path:
      - {role: predicate, word: one, is: copular asserted}
      - {go: subject}
  # She is chairman.
  - rule: predicate title
    path:
      - {role: predicate, kind: nominal, is: honorific copular asserted}
      - {go: subject, is: specific}
  # The chairman is Ida Prowse.
  - rule: predicate name
    path:
      - {role: predicate, kind: name, is: copular asserted, is_not: coordinated}
      - {go: subject, tag: NN, determiner: definite possessive}
    where: same_sort
  # They are lawyers.
  - rule: predicate plural
    path:
      - {role: predicate, kind: nominal, is: plural copular asserted}
      - {go: subject, kind: name pronoun, is: specific}
    where: same_sort same_number
  # A bare noun more often gives a quality than an identity: knowledge is power.
  - rule: predicate description
    path:
      - {role: predicate, kind: nominal name, tag: "@noun", is: copular asserted}
      - {go: subject}
    where: same_sort
    verdict: evidence

  # What a thing turns into is seldom the same thing: the stream became a river.
  - rule: remain or become
    path:
      - {relation: xcomp obj, kind: nominal, preposition: none, determiner: indefinite none, word_not: part}
      - {go: head, verb: become became, is: asserted}
      - {go: subject, kind: nominal, is: specific, is_not: person}
    verdict: evidence
  # She became chairman.
  - rule: remain or become
    path:
      - {relation: xcomp obj, kind: nominal name, preposition: none, tag: "@noun", word_not: part}
      - {go: head, verb: "@remain", is: asserted}
      - {go: subject, is: specific}
  # They named Ida Prowse chairman, where the parser misreads the two objects.
  - rule: named
    path:
      - {relation: xcomp obj appos, kind: nominal, determiner: none, is: honorific}
      - {go: previous, type: person, after: named names elected elects appointed appoints}
  # They named her chairman.
  - rule: named
    path:
      - {relation: xcomp obj, kind: nominal name, preposition: none, has_not: cop}
      - {go: head, verb: "@call", is: asserted}
      - {go: patient, is: person}
  # What a thing is called is more often a word quoted than a second mention: the street was called Mill Lane.
  - rule: named
    path:
      - {relation: xcomp obj, kind: nominal name, preposition: none, has_not: cop}
      - {go: head, verb: "@call", is: asserted}
      - {go: patient, is: specific}
    verdict: evidence
  # a mill called Boreal
  - rule: named
    path:
      - {relation: xcomp obj, kind: nominal name, preposition: none, is_not: coordinated}
      - {go: head, relation: acl, word: called named dubbed termed nicknamed}
      - {go: head, kind: nominal}
    verdict: evidence
  # What a thing serves as is its use: the wall serves as a warning.
  - rule: serve as
    path:
      - {preposition: as, role: predicate, kind: nominal, determiner: indefinite, is_not: person}
      - {go: head, verb: "@serve", has_not: obj, is: asserted}
      - {go: subject, is: specific}
    verdict: evidence
  # She serves as chairman.
  - rule: serve as
    path:
      - {preposition: as, role: predicate, kind: nominal name}
      - {go: head, verb: "@serve", has_not: obj, is: asserted}
      - {go: subject, is: specific}
  # She succeeds Al Bert as chairman: the office is now the subject's.
  - rule: succeed as
    path:
      - {preposition: as, role: predicate, kind: nominal name, is: honorific}
      - {go: head, verb: "@succeed", is: asserted}
      - {go: subject}
  - rule: succeed as
    path:
      - {preposition: as, role: predicate, kind: nominal name, is: honorific}
      - {go: head, relation: obj}
      - {go: head, verb: "@succeed", is: asserted}
      - {go: subject}
  # They hired Al Bert as treasurer, where the parser ties the office to the name.
  - rule: object as
    path:
      - {preposition: as, role: predicate, kind: nominal name, is: honorific}
      - {go: head, relation: obj, type: person}
      - {go: head, is: asserted}
      - {go: patient}
  # Another name, quoted: York was known as Eboracum.
  - rule: object as
    path:
      - {preposition: as, role: predicate, kind: name, is_not: honorific}
      - {go: head, verb: "@regard", is: asserted}
      - {go: patient, is: specific}
    where: same_sort
    verdict: evidence
  # They regard it as a code.
  - rule: object as
    path:
      - {preposition: as, role: predicate, kind: nominal name}
      - {go: head, verb: "@regard", is: asserted}
      - {go: patient, is: specific}
    where: same_sort
  # Al Bert, president of Acme and former treasurer of Ford, wherever the parser ties the second office.
  - rule: conjoined title
    path:
      - {relation: conj, kind: nominal, after: and, determiner: none indefinite, is: honorific, is_not: plural}
      - {go: previous, role: appositive predicate, is: honorific, is_not: plural}
    where: joined_by_and
