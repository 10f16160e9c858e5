//! Empties a line and types it again, key by key, in each shader and in its largest include.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::client::{self, Client};
use crate::shader::Shader;

const MEASURES: [&str; 4] = ["diagnostics", "completion", "hover", "key to completion"];

/// Gives the number of faults.
pub fn replay(client: &mut Client, shaders: &[&Shader], every: usize) -> usize {
    let (mut times, mut faults, mut count) = (Vec::new(), 0, 0);
    for shader in shaders {
        let includes = shader.texts.iter().filter(|(path, _)| *path != shader.path());
        let largest = includes.max_by_key(|(_, text)| text.len()).map(|(path, _)| path.as_path());
        let paths: Vec<_> = [shader.path()].into_iter().chain(largest).collect();
        for path in &paths {
            let (uri, text) = (client::uri(path), &shader.texts[*path]);
            let at_first = client.open(&uri, text);
            if at_first.iter().any(|diagnostic| diagnostic["severity"] == 1) {
                println!("{}: it compiles, but the server says {}", path.display(), at_first[0]["message"]);
                faults += 1;
            }
            for (number, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
                count += 1;
                if count % every == 0 && retype(client, &uri, number, line, &mut times) != at_first {
                    println!("{}:{}: the diagnostics differ after the line is typed again", path.display(), number + 1);
                    faults += 1;
                }
            }
        }
        paths.iter().for_each(|path| client.close(&client::uri(path)));
    }
    assert!(!times.is_empty(), "no line was typed");
    println!("{:20}{:>10}{:>10}{:>10}", format!("{} keys, ms", times.len()), "median", "99th", "worst");
    for (column, measure) in MEASURES.iter().enumerate() {
        times.sort_by_key(|key| key[column]);
        let [median, high, worst] =
            [50, 99, 100].map(|it| times[(times.len() - 1) * it / 100][column].as_secs_f64() * 1e3);
        println!("{measure:20}{median:10.2}{high:10.2}{worst:10.2}");
    }
    faults
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// Gives the diagnostics after the last key.
fn retype(
    client: &mut Client,
    uri: &str,
    number: usize,
    line: &str,
    times: &mut Vec<[Duration; 4]>,
) -> Vec<serde_json::Value> {
    let at = |offset: usize| json!({ "line": number, "character": line[..offset].encode_utf16().count() });
    let indentation = line.len() - line.trim_start().len();
    let mut latest =
        client.change(uri, json!({ "range": { "start": at(indentation), "end": at(line.len()) }, "text": "" }));
    for (offset, key) in line.char_indices().filter(|&(offset, _)| offset >= indentation) {
        let change = json!({ "range": { "start": at(offset), "end": at(offset) }, "text": key });
        let diagnostics;
        (latest, diagnostics) = timed(|| client.change(uri, change));
        let mut ask = |method, offset| timed(|| client.ask(method, uri, at(offset), json!({})).expect("an answer")).1;
        let (completion, hover) = (ask("completion", offset + key.len_utf8()), ask("hover", offset));
        ask("signatureHelp", offset + key.len_utf8());
        times.push([diagnostics, completion, hover, diagnostics + completion]);
    }
    latest
}
