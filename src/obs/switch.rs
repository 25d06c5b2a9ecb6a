//! Reads and sets what actions switch in OBS: the scene, a source's visibility and a filter.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Link;
use super::client::Client;
use crate::engine::Refusal;
use crate::msg;

/// One conversation with OBS.
pub struct Studio(Client);

/// A source's place in one scene or group.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    scene: String,
    id: u64,
}

/// What the editor offers, in the order of OBS's own lists.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ObsChoices {
    scenes: Vec<String>,
    sources: Vec<String>,
    filters: Vec<ObsFilter>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ObsFilter {
    source: String,
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SceneList {
    current_program_scene_name: String,
    scenes: Vec<Scene>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Scene {
    scene_name: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ItemList {
    scene_items: Vec<Item>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    scene_item_id: u64,
    source_name: String,
    scene_item_enabled: bool,
    is_group: Option<bool>,
}

#[derive(Default, Deserialize)]
struct InputList {
    inputs: Vec<Input>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Input {
    input_name: String,
}

#[derive(Default, Deserialize)]
struct FilterList {
    filters: Vec<NamedFilter>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NamedFilter {
    filter_name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Filter {
    filter_enabled: bool,
}

impl Link {
    pub async fn studio(&self) -> Result<Studio, Refusal> {
        self.connect().await.map(Studio)
    }
}

impl Studio {
    /// `None` when OBS has no such thing.
    async fn read<T: DeserializeOwned>(&mut self, request: &str, data: Value) -> Result<Option<T>, Refusal> {
        let garbled = |_| Refusal::conflict("obs_refused", msg!("actions.obs_garbled", request = request));
        self.0.find(request, data).await?.map(serde_json::from_value).transpose().map_err(garbled)
    }

    async fn scene_list(&mut self) -> Result<SceneList, Refusal> {
        let list = self.read("GetSceneList", json!({})).await?;
        list.ok_or_else(|| Refusal::conflict("obs_changed", msg!("obs.gone")))
    }

    async fn scenes(&mut self) -> Result<Vec<String>, Refusal> {
        Ok(self.scene_list().await?.scenes.into_iter().rev().map(|scene| scene.scene_name).collect())
    }

    pub async fn current_scene(&mut self) -> Result<String, Refusal> {
        Ok(self.scene_list().await?.current_program_scene_name)
    }

    pub async fn has_scene(&mut self, scene: &str) -> Result<bool, Refusal> {
        Ok(self.scenes().await?.iter().any(|known| known == scene))
    }

    /// Like the other setters, it does nothing if the thing is gone.
    pub async fn set_scene(&mut self, scene: &str) -> Result<(), Refusal> {
        self.0.find("SetCurrentProgramScene", json!({ "sceneName": scene })).await.map(drop)
    }

    /// Every item of every scene and group, with the name of what holds it.
    async fn items(&mut self) -> Result<Vec<(String, Item)>, Refusal> {
        let mut holders: Vec<_> =
            self.scenes().await?.into_iter().map(|scene| ("GetSceneItemList", scene)).collect();
        let mut found = Vec::new();
        let mut next = 0;
        while let Some((request, holder)) = holders.get(next).cloned() {
            let list: ItemList =
                self.read(request, json!({ "sceneName": holder })).await?.unwrap_or_default();
            for item in list.scene_items.into_iter().rev() {
                if item.is_group == Some(true) && holders.iter().all(|(_, known)| *known != item.source_name)
                {
                    holders.push(("GetGroupSceneItemList", item.source_name.clone()));
                }
                found.push((holder.clone(), item));
            }
            next += 1;
        }
        Ok(found)
    }

    /// Where the source is hidden. `None` if it is in no scene at all.
    pub async fn hidden_placements(&mut self, source: &str) -> Result<Option<Vec<Placement>>, Refusal> {
        let mut items = self.items().await?;
        items.retain(|(_, item)| item.source_name == source);
        if items.is_empty() {
            return Ok(None);
        }
        let hidden = items.into_iter().filter(|(_, item)| !item.scene_item_enabled);
        Ok(Some(hidden.map(|(scene, item)| Placement { scene, id: item.scene_item_id }).collect()))
    }

    pub async fn set_shown(&mut self, placements: &[Placement], shown: bool) -> Result<(), Refusal> {
        for Placement { scene, id } in placements {
            let data = json!({ "sceneName": scene, "sceneItemId": id, "sceneItemEnabled": shown });
            self.0.find("SetSceneItemEnabled", data).await?;
        }
        Ok(())
    }

    /// `None` if the source has no such filter.
    pub async fn is_filter_on(&mut self, source: &str, filter: &str) -> Result<Option<bool>, Refusal> {
        let found: Option<Filter> =
            self.read("GetSourceFilter", json!({ "sourceName": source, "filterName": filter })).await?;
        Ok(found.map(|found| found.filter_enabled))
    }

    pub async fn set_filter(&mut self, source: &str, filter: &str, on: bool) -> Result<(), Refusal> {
        let data = json!({ "sourceName": source, "filterName": filter, "filterEnabled": on });
        self.0.find("SetSourceFilterEnabled", data).await.map(drop)
    }

    pub async fn choices(&mut self) -> Result<ObsChoices, Refusal> {
        let scenes = self.scenes().await?;
        let sources = distinct(self.items().await?.into_iter().map(|(_, item)| item.source_name));
        // A microphone is in no scene, and a scene can have filters of its own.
        let inputs: InputList = self.read("GetInputList", json!({})).await?.unwrap_or_default();
        let inputs = inputs.inputs.into_iter().map(|input| input.input_name);
        let mut filters = Vec::new();
        for source in distinct(sources.iter().cloned().chain(inputs).chain(scenes.clone())) {
            let list: FilterList =
                self.read("GetSourceFilterList", json!({ "sourceName": source })).await?.unwrap_or_default();
            filters.extend(
                list.filters.into_iter().map(|it| ObsFilter { source: source.clone(), name: it.filter_name }),
            );
        }
        Ok(ObsChoices { scenes, sources, filters })
    }
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|name| seen.insert(name.clone())).collect()
}
