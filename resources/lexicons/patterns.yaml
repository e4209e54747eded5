# Syntactic patterns. Model-written. The notation is in docs/annotators/links.md.
# Each path starts at the describing phrase and ends at the phrase described. The first pattern that matches wins.

words:
  remain: remain become became stay
  serve: serve work continue resign retire act function double emerge qualify rank step start begin began stay remain
  call: >
    call name rename dub title entitle term label nickname consider deem declare proclaim elect reelect appoint
    reappoint nominate designate crown make made
  succeed: succeed replace join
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
      - {relation: appos, kind: nominal, is_not: capitalized}
      - {go: head, kind: name nominal, is: capitalized}
    where: same_sort
  # Tarvell's president, Ida Prowse
  - rule: appositive after a title
    path:
      - {relation: appos, kind: name nominal, is: capitalized}
      - {go: head, kind: nominal, is: honorific}
    where: same_sort
  # Ida Prowse, Chairman of Tarvell
  - rule: appositive title
    path:
      - {relation: appos, kind: name nominal, is: honorific}
      - {go: head, type: person}
  # its newest mill, Boreal; the novel Middlemarch
  - rule: appositive name
    path:
      - {relation: appos, kind: name nominal, is: capitalized}
      - {go: head, kind: nominal, is_not: capitalized}
    where: same_sort
  # citral, an aromatic compound
  - rule: appositive description
    path:
      - {relation: appos, kind: nominal, is_not: capitalized}
      - {go: head, kind: nominal}
    where: same_sort same_number
  # Tarvell Boilers (TB)
  - rule: appositive alias
    path:
      - {relation: appos, kind: name nominal, is: bracketed capitalized}
      - {go: head, kind: name nominal}
    where: same_sort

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
      - {role: predicate, kind: nominal name, preposition: none, has: cop, has_not: expl csubj, is: asserted}
      - {go: subject}
    where: same_sort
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
      - {go: head, tag: VB VBD VBG VBN VBP VBZ, has_not: "@compare", is: asserted}
      - {go: patient}
    where: same_sort
