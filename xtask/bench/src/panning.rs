//! How smoothly the largest tree pans, in a headless Chromium.

use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use ureq::Agent;

use crate::pages::{Running, agent};

/// Drags the graph in a circle for 120 frames, at each of four zooms. Gives the mean seconds of a frame at
/// the slowest, and the requests that the page made meanwhile.
const PAN: &str = "
    const frame = () => new Promise(requestAnimationFrame);
    const requests = () => performance.getEntriesByType('resource').length;
    const pointer = (type, turn) => document.getElementById('view').dispatchEvent(new PointerEvent(type, {
        bubbles: true, buttons: 1, clientX: 500 + 150 * Math.cos(turn), clientY: 400 + 150 * Math.sin(turn),
    }));
    const rest = () => new Promise((done) => setTimeout(done, 1000));
    do await rest(); while (document.querySelector('[data-poll]'));
    const before = requests();
    let slowest = 0;
    for (let zoom = 0; zoom < 4; zoom++) {
        pointer('pointerdown', 0);
        const start = await frame();
        let end = start;
        for (let step = 1; step <= 120; step++) {
            pointer('pointermove', step / 10);
            end = await frame();
        }
        pointer('pointerup', 0);
        slowest = Math.max(slowest, (end - start) / 120 / 1000);
        for (let click = 0; click < 2; click++) document.getElementById('zoom-in').click();
        await rest();
    }
    return [slowest, requests() - before];";

/// The seconds of a frame, and the number of requests.
pub fn pan(address: &str) -> Result<(f64, u64)> {
    let mut driver = Command::new("chromedriver");
    let (_driver, port) = Running::start(driver.arg("--port=0"), "successfully on port ")
        .context("chromedriver is missing: `apt install chromium-driver`")?;
    let sessions = format!("http://127.0.0.1:{}/session", port.trim_end_matches('.'));

    let mut args = vec![
        "--headless",
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--window-size=1280,900",
    ];
    // Chromium will not start as root with its sandbox.
    #[cfg(unix)]
    args.extend(
        (std::os::unix::fs::MetadataExt::uid(&tempfile::tempfile()?.metadata()?) == 0)
            .then_some("--no-sandbox"),
    );
    let options =
        json!({ "goog:chromeOptions": { "args": args }, "timeouts": { "script": 300_000 } });
    let agent = agent();
    let started = post(&agent, &sessions, json!({ "capabilities": { "alwaysMatch": options } }))?;
    let session = format!("{sessions}/{}", started["sessionId"].as_str().context("no session")?);

    let measured =
        post(&agent, &format!("{session}/url"), json!({ "url": address })).and_then(|_| {
            let script = format!("return (async () => {{ {PAN} }})()");
            post(
                &agent,
                &format!("{session}/execute/sync"),
                json!({ "script": script, "args": [] }),
            )
        });
    agent.delete(&session).call()?;
    Ok(serde_json::from_value(measured?)?)
}

fn post(agent: &Agent, address: &str, body: Value) -> Result<Value> {
    let answer = agent.post(address).send(body.to_string())?.body_mut().read_to_string()?;
    Ok(serde_json::from_str::<Value>(&answer)?["value"].take())
}
