import pytest

RSS = """<?xml version="1.0"?><rss xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>News</title>
<item><guid>a</guid><title>Barn</title><pubDate>2001-05-01</pubDate><description>Zoë…</description>
<content:encoded><![CDATA[<p>Zoë won.</p><p>She left.</p>]]></content:encoded></item>
<item><link>b</link><title>Orr &amp; Co</title><description>&lt;b&gt;It&lt;/b&gt; sold.</description>
<content xmlns="http://search.yahoo.com/mrss/"><credit>Bo Lund</credit></content></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title>
<entry><id>a</id><title>Barn</title><updated>2002-01-01</updated><published>2001-05-01</published><content type="xhtml">
<div xmlns="http://www.w3.org/1999/xhtml"><p>Zoë won.</p><p>She left.</p></div></content></entry>
<entry><id>b</id><title type="html">Orr &amp;amp; Co</title><content/><summary>It sold.</summary></entry></feed>"""


@pytest.mark.parametrize("feed", [RSS, ATOM], ids=["rss", "atom"])
def test_each_item_is_an_article(prose, read, saved, feed):
    assert prose(saved(feed), "a.xml") == ["a|#Barn|Zoë won.|She left.", "b|#Orr & Co|It sold."]
    assert read(saved(feed), "feed").articles[0].text.date == "2001-05-01"


def test_the_items_before_a_break_are_kept(read):
    file = read(RSS.partition("<link>")[0], "a.xml")
    assert ([each.doc for each in file.articles], [each.code for each in file.failures]) == (["a"], ["broken-feed"])


def test_settings_that_name_elements_keep_the_markup(prose):
    assert prose(ATOM, "a.xml", article="entry", zones=["p", "summary"]) == ["a|Zoë won.|She left.", "b|It sold."]


def test_no_external_entity_is_loaded(prose, tmp_path):
    (tmp_path / "other").write_text("Greta")
    doctype = f'<!DOCTYPE feed [<!ENTITY x SYSTEM "{(tmp_path / "other").as_uri()}">]>'
    assert "Greta" not in str(prose(doctype + ATOM.replace("It sold", "&x; sold"), "a.xml"))
