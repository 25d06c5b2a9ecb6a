//! What actions switch in the stand-in for OBS: the scene, a hidden source and a filter.

use serde_json::{Value, json};

#[derive(Default)]
pub struct Rig {
    scene: Option<String>,
    shows_clown: bool,
    is_mirrored: bool,
}

impl Rig {
    /// `None` is "not found". The clown is inside a group.
    pub fn answer(&mut self, request: &str, data: &Value) -> Option<Value> {
        let item = |id: u8, name: &str, is_shown: bool, is_group: Option<bool>| json!({ "sceneItemId": id, "sourceName": name, "sceneItemEnabled": is_shown, "isGroup": is_group });
        let is_mirror = data["sourceName"] == "Camera" && data["filterName"] == "Mirror";
        let is_clown = data["sceneName"] == "Props" && data["sceneItemId"] == 7;
        Some(match request {
            "GetSceneList" => json!({
                "currentProgramSceneName": self.scene.as_deref().unwrap_or("Main"),
                "scenes": [{ "sceneName": "Chatting" }, { "sceneName": "Break" }, { "sceneName": "Main" }],
            }),
            "GetInputList" => json!({ "inputs": [] }),
            "SetCurrentProgramScene" => self.scene.replace(data["sceneName"].as_str()?.into()).into(),
            "GetSceneItemList" if data["sceneName"] == "Main" => {
                json!({ "sceneItems": [item(1, "Camera", true, None), item(2, "Props", true, Some(true))] })
            }
            "GetSceneItemList" => json!({ "sceneItems": [] }),
            "GetGroupSceneItemList" => json!({ "sceneItems": [item(7, "Clown", self.shows_clown, None)] }),
            "GetSceneItemEnabled" if is_clown => json!({ "sceneItemEnabled": self.shows_clown }),
            "SetSceneItemEnabled" if is_clown => {
                std::mem::replace(&mut self.shows_clown, data["sceneItemEnabled"] == true).into()
            }
            "GetSourceFilterList" if data["sourceName"] == "Camera" => {
                json!({ "filters": [{ "filterName": "Mirror" }] })
            }
            "GetSourceFilter" if is_mirror => json!({ "filterEnabled": self.is_mirrored }),
            "SetSourceFilterEnabled" if is_mirror => {
                std::mem::replace(&mut self.is_mirrored, data["filterEnabled"] == true).into()
            }
            "GetSourceFilterList" | "GetSourceFilter" | "SetSourceFilterEnabled" => return None,
            other => panic!("OBS was asked {other}"),
        })
    }
}
