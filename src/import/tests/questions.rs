//! What the host is asked, and what each answer gives.

use super::*;

/// What each answer to the first question gives, the one that was taken first.
fn outcomes(bytes: &[u8], file_name: &str) -> Vec<String> {
    let preview = plainly(bytes, file_name).preview(Language::English);
    let answers = preview["questions"][0]["answers"].as_array().cloned().unwrap_or_default();
    let outcome = |answer: &Value| {
        let pairs = answer["choices"].as_object().unwrap().iter();
        let query: Vec<_> = pairs.map(|(key, value)| format!("{key}={}", value.as_str().unwrap())).collect();
        let choices = actix_web::web::Query::<Choices>::from_query(&query.join("&")).unwrap();
        brief(&read(bytes, file_name, &choices))
    };
    answers.iter().map(outcome).collect()
}

#[test]
fn each_answer_gives_its_own_reading() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("a.csv", "No.,Name\n1,Ada\n2,Ada\n3,Bo", &["Ada / Bo", "Ada*2 / Bo"]),
        ("a.csv", "ID,Name\n907,Ada\n311,Ada", &["Ada / Ada", "Ada", "Ada*2"]),
        (
            "a.csv",
            "Tunnus,Nimi\n5001,Aino\n5002,Aino\n5007,Eero",
            &["Aino / Eero", "Aino*2 / Eero", "Aino / Aino / Eero"],
        ),
        ("a.csv", "Name,Amount\nAda,5\nBo,0", &["Ada*5", "Ada / Bo"]),
        ("a.csv", "Name,Points\nAda,5", &["Ada", "Ada*5"]),
        ("a.csv", "Name,Weight,Tickets\nAda,2,3", &["Ada*2", "Ada*3"]),
        ("a.csv", "Oslo,Ada\nRome,Bo", &["Oslo / Rome", "Ada / Bo"]),
        ("a.csv", "Nick\nAda", &["Ada", "Nick / Ada"]),
        ("a.txt", "Participants\nAda", &["Participants / Ada", "Ada"]),
        (
            "a.csv",
            "Osallistujat\nAino K\nEero L\nIlo M",
            &["Osallistujat / Aino K / Eero L / Ilo M", "Aino K / Eero L / Ilo M"],
        ),
        ("a.txt", "Ada,2\nBo,3", &["Ada,2 / Bo,3", "Ada*2 / Bo*3"]),
        ("a.csv", "Name,Age\nAda,30\n\nName,Email\nBo,b@example.com", &["Ada", "Bo"]),
        ("a.wheel", r#"{"wheelConfigs":[{"names":["Ada"]},{"names":["Bo"]}]}"#, &["Ada", "Bo"]),
    ];
    for (file_name, text, expected) in cases {
        assert_eq!(outcomes(text.as_bytes(), file_name), *expected, "{text}");
    }
}

#[test]
fn a_file_that_settles_everything_asks_nothing() {
    let asking = samples().into_iter().filter(|(name, bytes)| !outcomes(bytes, name).is_empty());
    let asking: Vec<_> = asking.map(|(name, _)| name).collect();
    let with_repeats_or_bare_numbers = [
        "emails-only.csv",
        "excel-russian.csv",
        "excel-workbook.xlsx",
        "google-forms.csv",
        "notepad-unicode.txt",
        "pasted-names.txt",
        "pointauc-comma.csv",
        "pointauc-pipe.csv",
        "row-per-ticket.csv",
        "wheel-entries.wheel",
        "wheel-old-names.wheel",
        "youtube-members.csv",
    ];
    assert_eq!(asking, with_repeats_or_bare_numbers);
}

#[test]
fn a_report_reads_alike_with_another_separator_encoding_or_case() {
    let tables = [
        "did-not-attend",
        "likes-as-tickets",
        "namesakes",
        "roster-filler",
        "row-id-as-person",
        "summary-above",
        "wrong-column",
        "youtube-members",
    ];
    for name in tables.map(|name| format!("{name}.csv")) {
        let expected = brief(&sample(&name));
        let text = fs::read_to_string(folder().join(&name)).unwrap();
        for (separator, recase) in
            [(b';', str::to_uppercase as fn(&str) -> String), (b'\t', str::to_lowercase)]
        {
            let recased = recase(&text);
            let mut rows =
                csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(recased.as_bytes());
            let mut writer =
                csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
            rows.records().for_each(|row| writer.write_record(&row.unwrap()).unwrap());
            let saved = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let bytes: Vec<u8> =
                format!("\u{feff}{saved}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!(brief(&plainly(bytes, &name)), recase(&expected), "{saved}");
        }
    }
}
