type PickerShow = NonNullable<PickerView['show']>;
type PickerLock = LockView;
