# Syntactic patterns. Model-written. The notation is in docs/annotators/links.md.
# Each path starts at the describing phrase and ends at the phrase described. The first pattern that matches wins.

words:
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
  compare: same such well much many long far soon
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

  # Ida Prowse, the chairman: the paper's filter, which turns down "Duluth, Minn." and "Al Bert, 49".
  - rule: appositive
    path:
      - {relation: appos, kind: nominal, after: ",", before: "@close", is_not: capitalized}
      - {go: head, kind: name, has_not: conj}
    where: same_sort side_by_side
  # Tarvell's president, Ida Prowse
  - rule: appositive after a title
    path:
      - {relation: appos, kind: name, after: ","}
      - {go: head, kind: nominal, is: honorific}
    where: same_sort
  # Ida Prowse, Chairman of Tarvell
  - rule: appositive title
    path:
      - {relation: appos, kind: name nominal, after: ",", is: honorific}
      - {go: head, type: person}
  # its newest mill, Boreal
  - rule: appositive name
    path:
      - {relation: appos, kind: name, after: ', "', before: "@close"}
      - {go: head, kind: nominal, determiner_not: none, is_not: capitalized}
    where: same_sort side_by_side
  # the novel Middlemarch
  - rule: close appositive
    path:
      - {relation: appos, kind: name, after_not: ", ( : -- -"}
      - {go: head, kind: nominal, determiner: definite possessive, is_not: capitalized}
    where: same_sort side_by_side
  # citral, an aromatic compound
  - rule: appositive description
    path:
      - {relation: appos, kind: nominal, after: ",", determiner: indefinite definite, is_not: capitalized coordinated}
      - {go: head, kind: nominal}
    where: same_sort same_number side_by_side
  # sea surface salinity (SSS)
  - rule: appositive acronym
    path:
      - {relation: appos, kind: name nominal, after: (, before: ), is: acronym}
      - {go: head, kind: name nominal}
    where: side_by_side
  - rule: X appositive surface
    path:
      - {relation: conj nmod obl parataxis list nsubj obj dep nmod:unmarked, preposition: none, kind: nominal, after: ",", determiner: indefinite definite possessive, before: "@close", is_not: capitalized listed}
      - {go: previous, kind: name}
    where: same_sort
  - rule: X appositive surface name
    path:
      - {relation: conj nmod obl parataxis list nsubj obj dep nmod:unmarked, preposition: none, kind: name, after: ",", before: "@close", is_not: listed}
      - {go: previous, kind: nominal, determiner_not: none}
    where: same_sort
  - rule: X appositive far
    path:
      - {relation: appos, kind: nominal, after: ",", is_not: capitalized listed}
      - {go: head, kind: name}
    where: same_sort
    verdict: evidence

  # We consider him to be a fun-loving guy.
  - rule: object to be
    path:
      - {relation: xcomp, role: predicate, kind: nominal name, preposition: none, has: cop, is: asserted}
      - {go: head, has: obj iobj nsubj:pass}
      - {go: patient}
    where: same_sort
  # Ida Prowse is the chairman; Fred, who is Wilma's husband
  - rule: predicate nominal
    path:
      - {role: predicate, kind: nominal, tag: NN NNS NNP NNPS, determiner: definite indefinite possessive, preposition: none, has: cop, has_not: expl csubj, is: asserted}
      - {go: subject}
    where: same_sort same_number
  - rule: predicate name
    path:
      - {role: predicate, kind: name, preposition: none, has: cop, has_not: expl csubj, is: asserted}
      - {go: subject}
    where: same_sort
  - rule: predicate one
    path:
      - {role: predicate, word: one, preposition: none, has: cop, has_not: expl csubj, is: asserted}
      - {go: subject}
  - rule: predicate office
    path:
      - {role: predicate, kind: nominal, preposition: none, has: cop, has_not: expl csubj, is: asserted honorific}
      - {go: subject}
  - rule: predicate plural
    path:
      - {role: predicate, kind: nominal, preposition: none, has: cop, has_not: expl csubj, is: asserted plural}
      - {go: subject}
    where: same_sort same_number
  - rule: X predicate other
    path:
      - {role: predicate, kind: nominal, preposition: none, has: cop, has_not: expl csubj, is: asserted}
      - {go: subject}
    verdict: evidence
  # She became chairman.
  - rule: remain or become
    path:
      - {relation: xcomp obj, kind: nominal name, preposition: none}
      - {go: head, verb: "@remain", is: asserted}
      - {go: subject}
  # They named her chairman; a mill called Boreal
  - rule: named
    path:
      - {relation: xcomp, kind: nominal name, preposition: none, has_not: cop}
      - {go: head, verb: "@call", is: asserted}
      - {go: patient}
  - rule: named
    path:
      - {relation: obj, kind: nominal name, preposition: none}
      - {go: head, tag: VBN, verb: "@call", has_not: aux, is: asserted}
      - {go: subject}

  # She serves as chairman.
  - rule: serve as
    path:
      - {preposition: as, role: predicate, kind: nominal name}
      - {go: head, verb: "@serve", has_not: obj, is: asserted}
      - {go: subject}
  # She succeeds Al Bert as chairman: the office is now the subject's.
  - rule: succeed as
    path:
      - {preposition: as, role: predicate, kind: nominal name}
      - {go: head, verb: "@succeed", is: asserted}
      - {go: subject}
  # They regard it as a code; she is known as Ida
  - rule: object as
    path:
      - {preposition: as, role: predicate, kind: nominal name}
      - {go: head, verb: "@regard", is: asserted}
      - {go: patient}
    where: same_sort
  - rule: X object as
    path:
      - {preposition: as, role: predicate, kind: nominal name}
      - {go: head, tag: VB VBD VBG VBN VBP VBZ, has_not: "@compare", is: asserted}
      - {go: patient}
    where: same_sort
    verdict: evidence
