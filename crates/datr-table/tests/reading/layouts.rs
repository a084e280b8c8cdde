//! The layouts beyond wide and UniMorph, under headers in any language.

use datr_table::{Kind, Options};

use crate::{check, check_error, check_with};

const LATIN: &str = "rosa nom.sg=rosa nom.pl=rosae gen.sg=rosae gen.pl=rosārum\n\
                     via nom.sg=via nom.pl=viae gen.sg=viae gen.pl=viārum";

const FINNISH: &str = "kala nimentö.yks=kala nimentö.mon=kalat omanto.yks=kalan omanto.mon=kalojen\n\
                       talo nimentö.yks=talo nimentö.mon=talot omanto.yks=talon omanto.mon=talojen";

/// Rows with `|` between them.
fn rows(text: &str) -> String {
    text.replace('|', "\n")
}

#[test]
fn a_lexeme_may_have_a_row_for_each_case() {
    for text in [
        "sana,sija,yks,mon|talo,nimentö,talo,talot|talo,omanto,talon,talojen|kala,nimentö,kala,kalat|kala,omanto,kalan,kalojen",
        "sana,sija,yks,mon|talo,nimentö,talo,talot|,omanto,talon,talojen|kala,nimentö,kala,kalat|,omanto,kalan,kalojen",
        "sija,sana,yks,mon|nimentö,talo,talo,talot|nimentö,kala,kala,kalat|omanto,talo,talon,talojen|omanto,kala,kalan,kalojen",
    ] {
        check(&rows(text), FINNISH);
    }
}

#[test]
fn outer_labels_and_attributes_may_be_written_once() {
    check(
        &rows(
            "Infinitiv,Deutung,Zeit,Zahl,ich,du|sagen,say,heute,eins,sage,sagst|,,,viele,sagen,sagt|\
             ,,damals,eins,sagte,sagtest|,,,viele,sagten,sagtet",
        ),
        "sagen deutung:say heute.eins.ich=sage heute.eins.du=sagst heute.viele.ich=sagen \
         heute.viele.du=sagt damals.eins.ich=sagte damals.eins.du=sagtest damals.viele.ich=sagten \
         damals.viele.du=sagtet",
    );
}

#[test]
fn an_empty_label_may_also_mean_no_tag() {
    check(
        &rows("lemma,form,owner,number|ev,evim,my,sg|ev,ev,,sg|el,elim,my,sg|el,el,,sg"),
        "el my.sg=elim sg=el\nev my.sg=evim sg=ev",
    );
}

#[test]
fn gender_is_a_tag_of_adjectives_but_tells_nouns_apart() {
    check(
        &rows("lemma,gender,sg,pl|alto,m,alto,altos|alto,f,alta,altas"),
        "alto m.sg=alto m.pl=altos f.sg=alta f.pl=altas",
    );
    check(
        &rows("lemma,gender,sg,pl|Band,m,Band,Bände|Band,n,Band,Bänder"),
        "Band gender:m sg=Band pl=Bände\nBand gender:n sg=Band pl=Bänder",
    );
    check(
        &rows(
            "lemma,gloss,form,tags|Bank,bench,Bank,SG|Bank,bench,Bänke,PL|Bank,bank,Bank,SG|Bank,bank,Banken,PL",
        ),
        "Bank gloss:bank sg=Bank pl=Banken\nBank gloss:bench sg=Bank pl=Bänke",
    );
}

#[test]
fn each_column_of_a_long_table_is_a_tag_an_attribute_or_named_as_unread() {
    check(
        &rows(
            "biçim,kelime,iyelik,kaynak,anlam|evim,ev,benim,s12,house|evin,ev,senin,s13,house|\
             elim,el,benim,s16,hand|elin,el,senin,s17,hand",
        ),
        "el anlam:hand benim=elim senin=elin\nev anlam:house benim=evim senin=evin\n\
         t: not read: kaynak",
    );
    let text = rows("lemma,form,tags,source|dream,dreamt,PST,uk|dream,dreamed,PST,us");
    check(&text, "dream pst=dreamed pst=dreamt\nt: not read: source");
    let options = Options { tags: vec!["source".into()], ..Options::default() };
    check_with(&options, &text, "dream pst.uk=dreamt pst.us=dreamed");
}

#[test]
fn a_lexeme_may_be_a_column() {
    check(
        &rows("форма;стол;книга|пол;м;ж|род ед;стола;книги|дат ед;столу;книге"),
        "книга пол:ж род.ед=книги дат.ед=книге\nстол пол:м род.ед=стола дат.ед=столу",
    );
    check(
        &rows(
            "case,number,rosa,via|nom,sg,rosa,via|,pl,rosae,viae|gen,sg,rosae,viae|,pl,rosārum,viārum",
        ),
        LATIN,
    );
    check(&rows(",cat,hat|sg,cat,hat|pl,cats,hats"), "cat sg=cat pl=cats\nhat sg=hat pl=hats");
    check(&rows("sg,rosa,via|pl,rosae,viae"), "rosa sg=rosa pl=rosae\nvia sg=via pl=viae");
}

#[test]
fn a_lexeme_may_be_a_grid() {
    let [talo, kala] =
        ["talo", "kala"].map(|it| format!("nimentö,{it},{it}t|omanto,{it}n,{}ojen", &it[..3]));
    for text in [
        format!("talo|,yks,mon|{talo}||kala|,yks,mon|{kala}"),
        format!("talo,,|sija,yks,mon|{talo}|kala,,|sija,yks,mon|{kala}"),
        format!("talo,yks,mon|{talo}|kala,yks,mon|{kala}"),
        format!("sija,yks,mon|talo|{talo}|kala|{kala}"),
        format!(",yks,mon|{talo}||,yks,mon|{kala}"),
        format!("lemma,talo|,yks,mon|{talo}|lemma,kala|,yks,mon|{kala}"),
    ] {
        check(&rows(&text), FINNISH);
    }
}

#[test]
fn a_grid_may_have_sections_tiers_and_a_gloss() {
    check(
        &rows(
            "ir|Present|,sg,pl|1,voy,vamos|Future|,sg,pl|1,iré,iremos|dar|Present|,sg,pl|1,doy,damos",
        ),
        "dar present.1.sg=doy present.1.pl=damos\n\
         ir present.1.sg=voy present.1.pl=vamos future.1.sg=iré future.1.pl=iremos",
    );
    check(
        &rows("bonus|,masc,,fem,|,sg,pl,sg,pl|nom,bonus,bonī,bona,bonae"),
        "bonus nom.masc.sg=bonus nom.masc.pl=bonī nom.fem.sg=bona nom.fem.pl=bonae",
    );
    check(
        &rows("via,road|,sg,pl|nom,via,viae"),
        "via nom.sg=via nom.pl=viae\nt:1: `road` is no part of a paradigm, and left out",
    );
}

#[test]
fn numbered_rhymes_are_no_grid() {
    check(
        &rows("nr,sg,pl|1,Hand,Hände|2,Wand,Wände"),
        "Hand nr:1 sg=Hand pl=Hände\nWand nr:2 sg=Wand pl=Wände",
    );
}

#[test]
fn the_column_that_repeats_holds_the_lemmas() {
    let expected = "gehen (v) v.1=gehe v.imp=geh\nsagen (v) v.1=sage v.imp=sag";
    check(&rows("geh,gehen,V;IMP|gehe,gehen,V;1|sag,sagen,V;IMP|sage,sagen,V;1"), expected);
    check(&rows("V;IMP,gehen,geh|V;1,gehen,gehe|V;IMP,sagen,sag|V;1,sagen,sage"), expected);
    check(&rows("gehen,geh,V;IMP|,gehe,V;1|sagen,sag,V;IMP|,sage,V;1"), expected);
    check(
        &rows("went,go,V;PST|goes,go,V;PRS|was,be,V;PST|is,be,V;PRS"),
        "be (v) v.prs=is v.pst=was\ngo (v) v.prs=goes v.pst=went",
    );
}

#[test]
fn of_many_comments_the_first_are_quoted_and_the_rest_counted() {
    let text = format!("{}cat\tcats\tN;PL\n", "# note\n".repeat(8));
    let quoted =
        (1..=5).map(|it| format!("t:{it}: `# note` is no part of a paradigm, and left out\n"));
    let quoted: String = quoted.collect();
    check(&text, &format!("cat (n) n.pl=cats\n{quoted}t:6: likewise left out (3 such rows)"));
}

#[test]
fn two_plausible_readings_are_both_named_with_their_options() {
    for (text, kinds) in [
        ("leaf,leaves,N;PL|leave,leaves,V;3;SG", ["unimorph", "form-first"]),
        ("sana,x,yks,mon|kuusi,a,kuusi,kuudet|kuusi,b,kuusi,kuuset", ["wide", "rows"]),
        (",eins,viele|nom,ich,wir|dat,mir,uns", ["transposed", "grids"]),
        ("Yksikkö,Monikko|talo,talot|kala,kalat", ["wide", "pairs"]),
    ] {
        let read = |kind| {
            let input = datr_table::Input::text("t", rows(text));
            datr_table::read(&[input], &Options { kind, ..Options::default() })
        };
        let message = read(None).unwrap_err().to_string();
        for name in kinds {
            assert!(message.contains(&format!("`--table {name}`")), "{message}");
            let kind: Kind = name.parse().unwrap();
            assert!(read(Some(kind)).unwrap().1.kinds.contains(&kind), "{name}");
        }
    }
}

#[test]
fn rows_of_forms_without_a_header_are_refused() {
    check_error(
        &rows("go,verb,went,going|cat,noun,cats|talk,verb,talked,talking"),
        "t:1: the rows differ",
    );
    check_error(&rows("cat,noun,cats|dog,noun,dogs|walk,verb,walked"), "t:1: cannot tell");
    check_error(&rows("good,better,best|tall,taller,tallest|old,older,oldest"), "t:1: cannot tell");
}

#[test]
fn a_first_pair_is_no_header_for_being_grammatical_words() {
    for first in ["word,words", "present,presents", "3,third", "case,cases", "future,futures"] {
        check(
            &rows(&format!("{first}|zoo,zoos")),
            &format!("{}\nzoo form=zoos", first.replace(',', " form=")),
        );
    }
}

#[test]
fn classes_may_be_cells() {
    check(
        &rows("lemma,gender I,gender II,inflection class|ika,wika,jika,a"),
        "ika gender.i=wika gender.ii=jika inflection.class:a",
    );
}

#[test]
fn an_auxiliary_that_rhymes_with_the_verbs_is_an_attribute() {
    check(
        &rows("Verb,Präsens_ich,Hilfsverb|leben,lebe,haben|geben,gebe,haben"),
        "geben präsens.ich=gebe hilfsverb:haben\nleben präsens.ich=lebe hilfsverb:haben",
    );
}

#[test]
fn placeholders_are_unknown_but_words_are_words() {
    check(
        &rows("lemma,sg,pl|na,NA,??|nan,nan,N/A|null,null,…"),
        "na sg=NA pl=?\nnan sg=nan pl=?\nnull sg=null pl=?\n\
         t:2: `??` is read as an unknown form (3 placeholders in all)",
    );
}

#[test]
fn a_column_of_remarks_beside_paradigms_is_no_lexeme_and_no_cell() {
    for text in [
        ",rosa,via,Notes|nom.sg,rosa,via,checked|nom.pl,rosae,viae,|gen.sg,rosae,viae,checked|\
         gen.pl,rosārum,viārum,rare",
        "rosa|,sg,pl,Notes|nom,rosa,rosae,checked|gen,rosae,rosārum||\
         via|,sg,pl,Notes|nom,via,viae|gen,viae,viārum,rare",
    ] {
        check(&rows(text), &format!("{LATIN}\nt: not read: Notes"));
    }
    check(
        &rows(",walk,note|pst,walked,noted|ptcp,walking,noting"),
        "note pst=noted ptcp=noting\nwalk pst=walked ptcp=walking",
    );
}

#[test]
fn a_caption_under_a_lemma_does_not_take_its_place() {
    let text = "rosa|first declension|,sg,pl|nom,rosa,rosae|gen,rosae,rosārum||\
                via|,sg,pl|nom,via,viae|gen,viae,viārum";
    let note = "t:2: `first declension` is no part of a paradigm, and left out";
    check(&rows(text), &format!("{LATIN}\n{note}"));
}

#[test]
fn a_title_over_pairs_and_a_code_fence_are_no_lemmas() {
    check(
        &rows("My plurals,||cat,cats|dog,dogs|```"),
        "cat form=cats\ndog form=dogs\nt:1: `My plurals` is above the header, and left out",
    );
}

#[test]
fn unlike_columns_before_the_tags_are_not_guessed_at() {
    check_error(&rows("rosa,via,aqua,nom.sg|rosae,viae,aquae,gen.sg"), "t:1: cannot tell");
}

#[test]
fn a_lemma_repeats_however_its_accents_are_typed() {
    check(
        &rows("lemma,case,sg,pl|rēs,nom,rēs,rēs|re\u{304}s,gen,reī,rērum"),
        "rēs nom.sg=rēs nom.pl=rēs gen.sg=reī gen.pl=rērum",
    );
}
