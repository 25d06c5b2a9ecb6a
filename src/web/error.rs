//! A refusal as an HTTP answer.

use std::fmt;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;

use crate::engine::{Fault, Refusal};
use crate::presets::WordedRemark;
use crate::text::Language;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ErrorAnswer {
    error: ErrorDetails,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ErrorDetails {
    code: &'static str,
    message: String,
    /// Those of a preset that was refused.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    problems: Vec<WordedRemark>,
}

pub(super) fn body(refusal: &Refusal, problems: Vec<WordedRemark>, language: Language) -> ErrorAnswer {
    ErrorAnswer {
        error: ErrorDetails { code: refusal.code, message: refusal.message.render(language), problems },
    }
}

pub(super) fn respond(refusal: &Refusal, language: Language) -> HttpResponse {
    let mut response = HttpResponse::build(refusal.status_code());
    if refusal.fault == Fault::Unauthorized {
        response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
    }
    response.json(body(refusal, Vec::new(), language))
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(formatter)
    }
}

/// The body is written by the guard round every route, which knows the language.
impl ResponseError for Refusal {
    fn status_code(&self) -> StatusCode {
        match self.fault {
            Fault::Invalid => StatusCode::BAD_REQUEST,
            Fault::Unauthorized => StatusCode::UNAUTHORIZED,
            Fault::Forbidden => StatusCode::FORBIDDEN,
            Fault::NotFound => StatusCode::NOT_FOUND,
            Fault::Conflict => StatusCode::CONFLICT,
            Fault::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Fault::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}
