type ReelsShow = NonNullable<ReelsView['show']>;
type ReelsSpin = ReelsResult & ReelsSpinFields;
type ReelsPick = ReelsResult & ReelsPickFields;
