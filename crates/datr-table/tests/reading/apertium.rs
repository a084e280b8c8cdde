//! What `lt-expand` prints. The lines have the shapes that lttoolbox 3.7 gives them.

use crate::{check, check_error};

#[test]
fn both_directions_give_forms() {
    check(
        "cats:cat<n><pl>\ncatz:>:cat<n><pl>\n~a:<:a<det><ind>\n",
        "a (det) det.indf=a\ncat (n) n.pl=cats n.pl=catz",
    );
}

#[test]
fn a_symbol_has_the_tags_of_its_meaning() {
    check("cante:cantar<vblex><prs><p1><sg>\n", "cantar (v) v.prs.sbjv.1.sg=cante");
}

#[test]
fn escaped_marks_are_letters() {
    check(r"a\:b\/\<c\>\\\+\#s:a\:b\/\<c\>\\\+\#<n><pl>", r"a:b/<c>\+# (n) n.pl=a:b/<c>\+#s");
    check("a:bs:a:b<n><pl>", "a:b (n) n.pl=a:bs");
}

#[test]
fn the_words_after_the_tags_belong_to_the_lemma() {
    check("took out:take<vblex><past># out\n", "take out (v) v.pst=took out");
}

#[test]
fn what_is_no_form_of_one_word_is_left_out() {
    check(
        "del:de<pr>+el<det>\n__REGEXP__[0-9]\\+:__REGEXP__[0-9]\\+<num>\n:::<sent>\nde:de<pr>\n",
        "de (adp) adp=de\nt:1: an analysis of several joined words is left out (1 in all)\n\
         t:2: a regular expression is left out (1 in all)",
    );
}

#[test]
fn a_broken_line_is_named() {
    check_error("a:a<n>\nb:b<n>\nc\n", "t:3: a line of lt-expand is a form, a colon and");
    check_error("a:a<n>\nb:b<n>\nc:c<n\n", "t:3: a `<` opens a tag here");
}
