//! Lists in other shapes and languages: what each must read as, what must be said, and what is refused.

use super::*;

/// Checks each `(text, entrants, a piece of what the host is told)`, and shows all that fail.
fn check(file_name: &str, cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|(text, expected, told)| {
        let reading = plainly(text, file_name);
        let preview = reading.preview(Language::English);
        let said = format!("{} {}", preview["notes"], preview["rows"]).replace("\\\"", "'");
        let got = brief(&reading);
        (got != *expected || !said.contains(told)).then(|| format!("{text:?}\n  gave {got}\n  said {said}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn headings_are_read_in_many_languages() {
    check(
        "a.csv",
        &[
            ("Vorname;Name;Lose\nJörg;Kranz;2\nEva;Kranz;1", "Jörg Kranz*2 / Eva Kranz", ""),
            ("Фамилия;Имя;Кол-во билетов\nЁлкина;Ася;3", "Ася Ёлкина*3", ""),
            ("Nom;Prénom;Poids\nMiroir;Océane;2", "Océane Miroir*2", ""),
            ("Name,Surname\nAda Quill,Quill", "Ada Quill", ""),
            ("タイムスタンプ,お名前,口数\n2026/01/02 10:00,星くず猫,2", "星くず猫*2", ""),
            ("Ticket name,Your name,Number of tickets\nVIP,Ada,2", "Ada*2", ""),
            ("Name,Ticket number,Weight (kg)\nAda,1042,61", "Ada", ""),
            ("Pelaaja;Arvat\nAino;3\nEero;1", "Aino / Eero", "Arvat"),
            ("Pelaaja,Posti\nAino,a@example.com", "Aino", "seems to hold the names"),
            ("Email,Remarks\nada@example.com,checked", "a***@example.com", "masked"),
            (
                "Email,Your name,Wishes?\na@example.com,,Luck\nb@example.com,,",
                "a***@example.com / b***@example.com",
                "is empty",
            ),
            ("Date,Why you?,Your Twitch\n2026-01-02,luck,ada", "ada", "Your Twitch"),
            ("Your in-game name,No. of tickets\nada,3", "ada*3", ""),
            ("Name (for the prize),Ticket count\nAda,3", "Ada*3", ""),
            ("Name,Ticket\nAda,3", "Ada", "column 'Ticket': use --weight-column B"),
            ("Participant name\nAda", "Ada", "Taken: A heading"),
            ("Entries\nAda", "Ada", "headings"),
            ("Tickets|Name\n2|Ada", "Ada*2", ""),
        ],
    );
}

#[test]
fn titles_and_totals_are_not_people_and_people_are_not_titles() {
    check(
        "a.csv",
        &[
            ("Participants\nName\nAda\nNick", "Ada / Nick", "Participants"),
            ("Ada\nNick\nBo", "Ada / Nick / Bo", ""),
            ("Ada\nBo\nName\nCy", "Ada / Bo / Name / Cy", ""),
            ("Ada,Student\nBo,Staff", "Ada / Bo", ""),
            ("Nick,3\nAda,2", "Nick*3 / Ada*2", ""),
            ("Nick Brindle,Oslo\nAda,Rome", "Nick Brindle / Ada", "No headings"),
            ("Nick\nAda", "Ada", "Is 'Nick' a person or a heading?"),
            ("Event:,Spring cup\nDetails,Values\nName,Tickets\n,-\nAda,2\nTotal,2", "Ada*2", "a total"),
            ("# Exported: 2026-01-01\nAda,2\nBo,5", "Ada*2 / Bo*5", "Exported"),
            ("Spring cup,\n,\nAda,2\nBo,5", "Ada*2 / Bo*5", "Spring cup"),
            ("Late Entry\nAda,2\nBo,5", "Late Entry / Ada*2 / Bo*5", ""),
            ("Name,Tickets\nAda,2\nName,Tickets\nBo,1", "Ada*2 / Bo", "heading"),
            ("```csv\nsep=;\nName;Weight\nAda;2\n```\n", "Ada*2", ""),
            ("1,Ada\n2,Bo\n3,Cy", "Ada / Bo / Cy", ""),
            ("Ada,1\nBo,2\nCy,3", "Ada / Bo*2 / Cy*3", "Taken: The number in column"),
            ("101\n102", "101 / 102", "holds numbers"),
            ("Name,Tickets\nAda,2\nBo,3\nИтого:,5\n,Printed on Friday", "Ada*2 / Bo*3", "a total"),
            ("Name,Tickets\nAda,5\nSuma,2", "Ada*5 / Suma*2", ""),
            ("Name,City,Age\nAda,Oslo,30\nSuma,Pune,41", "Ada / Suma", ""),
        ],
    );
}

#[test]
fn separators_and_quotes_inside_names_stay() {
    check(
        "a.csv",
        &[
            ("Varnholt, Edda\nBrindle, Bo", "Varnholt, Edda / Brindle, Bo", "one name"),
            ("Name\nVarnholt, Edda\n\"Quartz, 3\"", "Varnholt, Edda / Quartz, 3", ""),
            ("Salt, Smoke,1200\nMoth,5\nUp, Away", "Salt, Smoke*1200 / Moth*5 / Up, Away", ""),
            ("TTV|Ada|20\nBo|5", "TTV|Ada*20 / Bo*5", ""),
            ("Name, Weight\r \"Quill, Ada\" , 2\r\"Ace\" Bo, 3", "Quill, Ada*2 / \"Ace\" Bo*3", ""),
            ("Name,Weight\n\"Ada,1\nBo\",2", "Ada,1 Bo*2", "several lines"),
        ],
    );
    check(
        "a.txt",
        &[
            ("Name\tTickets\r\nAda\t2\r\nBo\t\r\n", "Ada*2 / Bo", "tabs"),
            ("Ada\t2\nBo\t3", "Ada*2 / Bo*3", "tabs"),
            ("Ada\tQuill\nBo\nCy\nDi", "Ada Quill / Bo / Cy / Di", ""),
            ("Ada,2\nBo,3", "Ada,2 / Bo,3", "--separator comma"),
            ("Name\n\"Ada\nTotal", "Name / \"Ada / Total", "--header-row 1"),
            ("Ada, Bo, Cy", "Ada, Bo, Cy", "one line"),
            ("[TTV] Ada\n????", "[TTV] Ada / ????", "lost its letters"),
        ],
    );
}

#[test]
fn money_is_no_weight_and_those_who_left_are_out() {
    check(
        "a.csv",
        &[
            (
                "api_id,name,first_name,last_name,email,approval_status,amount,amount_tax,currency\n\
             g-1,Ada Quill,Ada,Quill,a@example.com,approved,0,0,usd\n\
             g-2,Bo Brindle,Bo,Brindle,b@example.com,approved,25,0,usd\n\
             g-3,Cy Moth,Cy,Moth,c@example.com,waitlist,0,0,usd",
                "Ada Quill / Bo Brindle",
                "looks like money",
            ),
            (
                "Order #,Order Date,First Name,Last Name,Email,Quantity,Attendee Status\n\
             7,2026-01-02,Ada,Quill,a@example.com,2,Attending\n\
             7,2026-01-02,Bo,Quill,a@example.com,2,Attending\n\
             8,2026-01-02,Cy,Moth,c@example.com,1,Refunded",
                "Ada Quill / Bo Quill",
                "Cy Moth · Refunded",
            ),
            ("Name\tUser ID\tRSVP\tGuests\nAda\tuser 1\tYes\t2\nBo\tuser 2\tNo\t0", "Ada", "Bo · No"),
            (
                "Name,Patron Status,Last Charge Status\nAda,Active patron,Refunded\nBo,Declined patron,",
                "Ada",
                "",
            ),
            ("Name,Amount\nAda,5.00\nBo,20.00", "Ada / Bo", "looks like money"),
            ("Name,Amount\nAda,$5\nBo,$20", "Ada / Bo", "looks like money"),
            ("Имя;Сумма, ₽\nАда;300", "Ада", "looks like money"),
            ("Name,Amount\nAda,5\nBo,20", "Ada*5 / Bo*20", "Amount"),
            ("Name,Email,Worth\nAda,a@example.com,5", "Ada*5", "Worth"),
            ("Name,Rank,Points,Hours\nAda,Regular,500,3", "Ada", "Points"),
            ("Username,Current Tier\nada,Tier 1\nNightbot,Tier 1", "ada", "bot"),
        ],
    );
}

#[test]
fn only_a_sound_id_tells_people_apart() {
    check(
        "a.csv",
        &[
            ("ID,Name\n1,Ada\n2,Bo\n3,ada", "Ada / Bo", "merged"),
            ("ID,Name\n907,Ada\n311,Ada\n907,Addie", "Ada / Ada", "kept apart"),
            ("User ID,Name\n,Ada\nn/a,Bo\nn/a,Cy\n7,ada", "Ada / Bo / Cy", ""),
            ("AuthorID,Author\n1E+17,Ada\n1E+17,Bo\n2E+17,Cy", "Ada / Bo / Cy", "rounded"),
            ("Name,Twitch ID\nAda,ada1\nAda,ADA1\nBo,bo", "Ada / Bo", "merged"),
            ("Channel ID,Name\nc1,Ada\nc1,Bo\nc1,Cy", "Ada / Bo / Cy", ""),
            ("Employee ID,Name\n1,Ada\n2,Ada", "Ada / Ada", "kept apart"),
            ("Name,StudentNo\nAda,71\nAda,90", "Ada / Ada", "kept apart"),
            ("Nombre,Número de empleado\nAna,71\nAna,90", "Ana / Ana", "kept apart"),
            ("Name,Number of guests\nAda,1\nBo,1\nCy,2", "Ada / Bo / Cy", ""),
            ("Entry ID,Name\n907,Ada\n311,Ada", "Ada", "merged"),
            ("id,author,comment\nx9,Ada,hi\nk2,Ada,again", "Ada", "merged"),
            (
                "Email\n\"ada l\"@example.com\n\"ada m\"@example.com",
                "a***@example.com / a***@example.com",
                "",
            ),
            ("Name,Email\nAlex,a@example.com\nAlex,b@example.com", "Alex", "--id-column B"),
        ],
    );
}

#[test]
fn the_table_of_people_is_found_among_others() {
    let summary = "Topic,Start,Participants\nQuiz,2026-01-02,2\n";
    let people = "Name,Email,Join time\nAda,a@example.com,10:00\nBo,b@example.com,10:01\n";
    let hosts = "Name,Email,Join time\nHal,h@example.com,09:00\n";
    let long_summary: String = (0..40).map(|number| format!("Answer {number},{number}\n")).collect();
    check(
        "a.csv",
        &[
            (&format!("{summary}\n{people}"), "Ada / Bo", "Quiz"),
            (&format!("{summary}{people}"), "Ada / Bo", "Quiz"),
            (&format!("{long_summary}\n{people}Cy,c@example.com,10:02"), "Ada / Bo / Cy", "Answer 0"),
            (&format!("{people}\nPolls\nFrage,Antwort\nWer?,7\nWo?,9"), "Ada / Bo", "other tables"),
            (&format!("Host details\n{hosts}Attendee details\n{people}"), "Ada / Bo", "Hal"),
            (&format!("Morning\n{people}\nEvening\n{hosts}"), "Ada / Bo / Hal", "Evening"),
            ("Name,City,Age,Team\nAda,Oslo,30,Red\n\nSummary\nPeople,1", "Ada", "other tables"),
            ("Name,Role\nAda,Guest\n\nNick,Member\nBo,Guest", "Ada / Nick / Bo", ""),
            ("Name,City,Age\nAda,Oslo,30\n\nBo,Rome,unknown\nCy,Pune,41\n\nDi", "Ada / Bo / Cy / Di", ""),
        ],
    );
}

#[test]
fn a_column_is_judged_by_what_stands_in_it() {
    check(
        "a.csv",
        &[
            ("Guests\nAda\nBo", "Ada / Bo", "Guests"),
            ("Teilnehmerinnen\nEva", "Eva", ""),
            ("Lista de alumnos\nIker", "Iker", ""),
            ("Nicki\nAden\nAdams", "Nicki / Aden / Adams", ""),
            ("count me in,@ada\nwhat a prize,@bo", "ada / bo", ""),
            ("Good luck all!,Ada\nme please,Bo", "Ada / Bo", ""),
            ("1,Myyty,Aino\n2,Vapaa,\n3,Myyty,Eero\n4,Vapaa,\n5,Myyty,Ilo", "Aino / Eero / Ilo", ""),
            ("1,Sold,Ada\n2,Free,\n3,Sold,Bo", "Ada / Bo", ""),
            ("No.,Buyer\n1,Ada\n2,Available\n3,Bo", "Ada / Bo", "placeholder"),
            ("Username,Age\navailable,30", "available", ""),
            ("Estudiante,ID\nPuntos posibles,\nIker,4101\nEstudiante de prueba,9902", "Iker", "placeholders"),
            ("Name,Attendance\nAda,Present\nBo,Absent\nCy,N", "Ada", "Bo · Absent"),
            ("Ada,here\nBo,no-show\nCy,here", "Ada / Cy", "no-show"),
        ],
    );
    check(
        "a.json",
        &[
            (r#"{"comments":[{"text":"hi","user":{"id":7,"username":"ada"},"likes":[1]}]}"#, "ada", ""),
            (r#"[{"text":"hi","name":"Ada"},{"name":"Bo","weight":2}]"#, "Ada / Bo*2", ""),
        ],
    );
}

#[test]
fn likes_and_serial_numbers_are_not_tickets() {
    check(
        "a.csv",
        &[
            ("Author,Votes\nada,0\nbo,7", "ada / bo", ""),
            ("Author,Comment,Count\nada,hi,0\nbo,me,7", "ada / bo", ""),
            ("Ada,2041\nBo,2047\nCy,2043", "Ada / Bo / Cy", ""),
            ("48213,Ada\n10977,Bo\n73002,Cy", "Ada / Bo / Cy", ""),
            ("007,Ada\n003,Bo\n009,Cy", "Ada / Bo / Cy", ""),
            ("Name,Tickets\nAda,2041\nBo,2042\nCy,2043", "Ada / Bo / Cy", "--weight-column B"),
            ("Name,Tickets\nAda,150\nBo,160\nCy,170", "Ada*150 / Bo*160 / Cy*170", ""),
            ("Name,Tickets\nAda,740\nBo,120\nCy,305", "Ada*740 / Bo*120 / Cy*305", ""),
        ],
    );
}

#[test]
fn money_earns_a_ticket_for_each_price_given_in_all() {
    let priced = |price: &str, text: &str| {
        brief(&crate::import::read_priced(text.as_bytes(), "a.csv", &choices(json!({})), Some(price)))
    };
    assert_eq!(
        priced("5", "Name,Amount\nAda,$3.00\nBo,$4.99\nada,$7\nCy,\"$1,500\"\nDi,\nTotal,$1514.99"),
        "Ada*2 / Cy*300"
    );
    assert_eq!(priced("0.10", "Name,Amount\nAda,0.30\nBo,0.7\nBo,0.1"), "Ada*3 / Bo*8");
    assert_eq!(priced("2,50", "Имя;Сумма\nАда;1 000,00 ₽"), "Ада*400");
    for (price, text, cause) in [
        ("5", "Name,Amount\nAda,€5\nBo,$5\nCy,$9", "Row 2 is in €, but the list is in $"),
        ("5", "Name,Amount,Currency\nAda,5,usd\nBo,5,USD\nCy,500,JPY", "Row 4 is in JPY"),
        ("5", "Name,Amount\nAda,-$5", "not a clear amount"),
        ("5", "Name,Amount\nAda,$.50", "not a clear amount"),
        ("5", "Name\nAda", "needs a column of money"),
        ("0", "Name,Amount\nAda,5", "above 0"),
    ] {
        assert!(priced(price, text).contains(cause), "{text}: {}", priced(price, text));
    }
}

#[test]
fn wheels_of_every_age_are_read() {
    check(
        "a.wheel",
        &[
            (
                r#"{"wheelConfigs":[{"title":"A","entries":[{"text":"Ada"}]},{"entries":[{"text":"Bo"}],"title":"B"}]}"#,
                "Ada",
                "'B': use --sheet 2",
            ),
            (
                r#"{"entries":[{"weight":"2","text":"Ada"},{"image":"data:"}],"names":["Old"]}"#,
                "Ada*2",
                "no name",
            ),
            ("```json\n[\"Ada\"]\n```", "Ada", ""),
            (r#"["Ada",404,null]"#, "Ada / 404", ""),
        ],
    );
}

#[test]
fn a_whole_number_may_be_written_in_any_clear_way() {
    for text in
        ["1500", "1500.0", "1500,00", "1.5E+03", "1 500", "1\u{a0}500,0", "1,500.00", "１５００", "١٥٠٠"]
    {
        assert_eq!(brief(&plainly(format!("Name;Weight\nAda;{text}"), "a.csv")), "Ada*1500", "{text}");
    }
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    let long_name = format!("Name\n{}", "x".repeat(101));
    let cases: &[(&str, &[u8], &str)] = &[
        ("a.csv", b"Name;Weight\nAda;1.500", "Row 2: \"1.500\" could be thousands"),
        ("a.csv", b"Name,Weight\n\n\nAda,2.5", "Row 4: \"2.5\" is not"),
        ("a.csv", b"Name,Weight\nAda,-1", "\"-1\" is not"),
        ("a.csv", b"Name,Weight\nAda,1e99", "too many"),
        ("a.csv", b"Ada,about 15\nBo,3\nCy,4", "Row 1: \"about 15\""),
        ("a.csv", b"Ada,NaN\nBo,3\nCy,4", "Row 1: \"NaN\""),
        ("a.csv", b"Ada,1,500\nBo,3\nCy,4", "Row 1 has more cells"),
        ("a.csv", b"Name,Weight\nAda,1,500", "Row 2 has more cells"),
        ("a.csv", b"Name,Weight\n\"Ada,1\nBo,2\n\"Cy\",3", "Line 2 opens a quotation"),
        ("a.csv", b"Name,Weight,Tickets\nAda,1,2", "Weight, Tickets"),
        ("a.csv", b"Name,Weight\nAda,2\nBo,2\nTotal,9", "looks like a total"),
        ("a.wheel", b"", "no names"),
        ("a.csv", b"Name,Enabled\nAda,maybe", "\"maybe\" does not say"),
        ("a.csv", b"Date,Comment\n2026-01-02,hello", "None of the columns"),
        ("a.csv", b"Name,Weight\n", "no names"),
        ("a.csv", b"Name,Weight\nAda,0", "Nobody is left"),
        ("a.csv", long_name.as_bytes(), "longer than 100"),
        ("a.txt", b"Zo\xc3\xab\nJ\xf6rg", "Line 2 is damaged"),
        ("a.txt", b"", "no names"),
        ("a.txt", b"{\\rtf1 Ada}", "not a list"),
        ("a.csv", b"<!DOCTYPE html><p>Sign in", "not a list"),
        ("a.xlsx", b"Name\nAda", "not a workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .xlsx"),
        ("a.wheel", b"{\"entries\":[{\"text\":\"Ada\"}", "breaks off"),
    ];
    for (name, bytes, cause) in cases {
        let reading = plainly(bytes, name);
        assert!(reading.entrants.is_err() && brief(&reading).contains(cause), "{cause}: {}", brief(&reading));
    }
}

#[test]
fn legacy_encodings_are_detected_and_can_be_chosen() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    for (encoding, names) in [
        (WINDOWS_1251, "Сонный барсук\nТётя Мотя"),
        (WINDOWS_1252, "Jörg Krähenbühl\nOcéane"),
        (SHIFT_JIS, "星くず猫\nさくらもち"),
    ] {
        let bytes = encoding.encode(names).0;
        assert_eq!(brief(&plainly(&bytes, "a.txt")), names.replace('\n', " / "));
    }
    assert_eq!(brief(&read(b"\xdf\xed", "a.txt", &choices(json!({ "encoding": "cp1251" })))), "Ян");
}

#[test]
fn the_hosts_choices_win() {
    let text =
        "Name,Nick,Price,Email,Status\nAl,ace,5,a@example.com,\nAl,bee,2,b@example.com,\nCy,cee,x,,declined";
    for (chosen, expected) in [
        (json!({}), "Al"),
        (json!({ "name_column": "nick", "weight_column": "C" }), "ace*5 / bee*2"),
        (json!({ "surname_column": "2" }), "Al ace / Al bee"),
        (json!({ "id_column": "Email" }), "Al / Al"),
        (json!({ "repeats": "tickets", "weight_column": "Price" }), "Al*7"),
        (json!({ "everyone": true }), "Al / Cy"),
        (json!({ "everyone": true, "weight_column": "Price", "skip_bad": true }), "Al*5"),
        (json!({ "header_row": 0, "name_column": "B", "weight_column": "none" }), "Nick / ace / bee / cee"),
    ] {
        assert_eq!(brief(&read(text.as_bytes(), "a.csv", &choices(chosen.clone()))), expected, "{chosen}");
    }
    assert_eq!(brief(&read(b"Ada,2", "a.txt", &choices(json!({ "separator": "comma" })))), "Ada*2");
    let wheels = br#"{"wheelConfigs":[{"names":["Ada"]},{"names":["Bo"]}]}"#;
    assert_eq!(brief(&read(wheels, "a.wheel", &choices(json!({ "sheet": "2" })))), "Bo");
}
