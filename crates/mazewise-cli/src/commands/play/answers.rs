//! What the page is told, as JSON. `server.js` in the page describes it.

use mazewise::render::Picture;
use mazewise::script::Stop;
use mazewise::{Cell, Language, Limits};
use mazewise_core::words::move_name;
use serde_json::{Value, json};

use super::outlook::Outlook;
use super::rules::{Attempt, Choice, Level, Rules};
use super::watcher::Latest;
use super::worker::{Context, Worker};
use crate::failure::Failure;
use crate::output::json_cell;
use crate::review::{Item, Questions};
use crate::words::{Message, chosen};

/// Each kind of question has a thread, so that no search holds up a move, and no review an outlook.
pub struct Answers {
    latest: Latest,
    title: String,
    questions: Questions,
    moves: Worker,
    outlooks: Worker,
    reviews: Worker,
}

/// What comes with each question.
struct Asked {
    start: usize,
    moves: Vec<String>,
    language: Language,
    questions: Questions,
}

impl Answers {
    pub fn new(latest: Latest, title: String, questions: Questions, limits: &Limits) -> Self {
        // A review runs unasked and may have no end, so it leaves most of the memory to the editor and the browser.
        let [moves, outlooks, reviews] = [4, 2, 8].map(|sharers| Worker::new(limits.clone().shared_by(sharers)));
        Self { latest, title, questions, moves, outlooks, reviews }
    }

    pub async fn page(&self) -> Result<String, Stop> {
        let title = self.title.clone();
        let page = move |context: &mut Context| {
            let picture = context.rules.position(Attempt { start: 0, moves: &[] })?.picture;
            Ok(in_chosen_language(picture).title(&title).play_html()?)
        };
        self.moves.ask(self.latest.get(), page).await
    }

    pub async fn art(&self) -> Option<Vec<u8>> {
        let level = self.latest.get().level;
        let png = move || if let Level::Maze(maze) = &*level { Picture::map(maze).art() } else { None };
        tokio::task::spawn_blocking(png).await.ok()?
    }

    /// `None` if there is no such question, or `body` isn't what the page sends.
    pub async fn to(&self, question: &str, body: &[u8]) -> Option<Value> {
        let mut body: Value = serde_json::from_slice(body).ok()?;
        let language = Language::of(body["language"].as_str()?)?;
        let (start, moves) = (body["start"].as_u64()? as usize, serde_json::from_value(body["moves"].take()).ok()?);
        let (asked, snapshot) = (Asked { start, moves, language, questions: self.questions }, self.latest.get());
        let (worker, answer): (_, fn(&Asked, &mut Context) -> _) = match question {
            "version" => {
                let problem = snapshot.problem.map(|problem| problem.in_words(language));
                return Some(json!({"version": snapshot.version, "problem": problem}));
            }
            "view" => (&self.moves, Asked::view),
            "outlook" => (&self.outlooks, Asked::outlook),
            "review" => (&self.reviews, Asked::review),
            "quality" => (&self.reviews, Asked::quality),
            _ => return None,
        };
        let answered = worker.ask(snapshot, move |context| answer(&asked, context)).await;
        Some(answered.unwrap_or_else(|stop| json!({"error": Failure::from(stop).in_words(language)})))
    }
}

fn in_chosen_language(picture: Picture) -> Picture {
    chosen().into_iter().fold(picture, Picture::language)
}

/// A move for people, such as `wait*3` or `jump@3,4`.
fn label(written: &str) -> Message {
    let (name, more) = written.split_at(written.find(['*', '@']).unwrap_or(written.len()));
    message!("play-move", name = move_name(name), more = more.replace('*', " ×").replace('@', " → "))
}

impl Asked {
    fn attempt(&self) -> Attempt<'_> {
        Attempt { start: self.start, moves: &self.moves }
    }

    fn say(&self, message: &Message) -> String {
        message.text(self.language)
    }

    fn view(&self, context: &mut Context) -> Result<Value, Stop> {
        let position = context.rules.position(self.attempt())?;
        let choice = |Choice { name, is_allowed, cell }: &Choice| json!({"name": name, "label": self.say(&label(name)), "isAllowed": is_allowed, "cell": cell.map(json_cell)});
        Ok(json!({
            "version": context.version,
            "hasArt": position.picture.has_art(),
            "starts": Value::from_iter(context.rules.start_names()?.iter().map(|name| self.say(name))),
            "taken": position.taken,
            "route": position.route,
            "refusal": position.refusal.map(|it| self.say(&it)),
            "cell": position.cell.map(json_cell),
            "choices": Value::from_iter(position.choices.iter().map(choice)),
            "scene": in_chosen_language(position.picture).scene()?,
        }))
    }

    fn outlook(&self, Context { rules, memo, .. }: &mut Context) -> Result<Value, Stop> {
        let position = rules.position(self.attempt())?;
        let attempt = self.attempt().up_to(position.taken);
        let (message, rest, stuck) = match memo.outlook(&mut **rules, attempt)? {
            Outlook::Open(ending) if position.has_finished => {
                let best = rules.ending(attempt.up_to(0))?.map(|best| best.time).filter(|best| *best != ending.time);
                let finished =
                    best.map_or_else(|| message!("play-finished-best"), |best| message!("play-finished", best = best));
                (finished.with("time", ending.time), ending.rest, None)
            }
            Outlook::Open(ending) if ending.rest.is_empty() => (message!("play-at-start"), ending.rest, None),
            Outlook::Open(ending) => {
                let open = if rules.has_finish() { message!("play-open") } else { message!("play-way-back") };
                (open.with("time", ending.time).with("count", ending.rest.len() as u64), ending.rest, None)
            }
            Outlook::Stuck(0) => (message!("play-no-route"), Vec::new(), Some(json!({"after": 0, "cell": null}))),
            Outlook::Stuck(after) => {
                let (how, cell) = (rules.how_stuck(attempt.up_to(after))?, rules.position(attempt.up_to(after))?.cell);
                let stuck = json!({"after": after, "cell": cell.map(json_cell)});
                (message!("play-stuck", number = after as u64, how = how), Vec::new(), Some(stuck))
            }
        };
        let hint = rest.first().map(|name| self.say(&message!("play-hint", name = label(name))));
        Ok(json!({"text": self.say(&message), "hint": hint, "rest": rest, "stuck": stuck}))
    }

    fn review(&self, context: &mut Context) -> Result<Value, Stop> {
        let review = context.rules.review(self.questions)?;
        let finding = |item: &Item| self.finding(&*context.rules, item);
        let lines = std::iter::once(&review.headline).chain(&review.caveats).map(|line| self.say(line));
        Ok(json!({"lines": Value::from_iter(lines), "items": Value::from_iter(review.items.iter().map(finding))}))
    }

    fn finding(&self, rules: &dyn Rules, item: &Item) -> Value {
        let way = item.way.as_ref().map(|(start, route)| json!({"start": start, "moves": rules.moves_in(route)}));
        json!({"text": self.say(&item.lines[0]), "fails": item.fails, "cell": item.cell.map(json_cell), "way": way})
    }

    fn quality(&self, context: &mut Context) -> Result<Value, Stop> {
        let Some(quality) = context.rules.quality() else { return Ok(json!({"lines": [], "items": []})) };
        let piece = |(words, cell): &(Message, Option<Cell>)| json!({"text": self.say(words), "fails": false, "cell": cell.map(json_cell), "way": null});
        let lines = Value::from_iter(quality.summary().iter().map(|line| self.say(line)));
        Ok(json!({"lines": lines, "items": Value::from_iter(quality.spare.iter().map(piece))}))
    }
}
