package release

// GuardEvents are the events whose hooks can stop a call. Claude Code does not load a file without
// its guards: a broken or misplaced one drops the file, where any other hook is only skipped.
var GuardEvents = []string{"PreToolUse", "PermissionRequest", "PreSkillShellCommand"}
