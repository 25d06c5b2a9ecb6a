type PickerState = GameState<PickerView, PickerDesk>;
