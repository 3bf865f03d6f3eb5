# Have Handbell start whenever you sign in to this PC. Give -Remove to undo that.
param([switch]$Remove)
$ErrorActionPreference = 'Stop'

Get-ScheduledTask -TaskName Handbell -ErrorAction SilentlyContinue | Unregister-ScheduledTask -Confirm:$false
if ($Remove) { return }

$handbell = (Get-Command handbell).Source.Replace("'", "''")
$action = New-ScheduledTaskAction -Execute powershell.exe -Argument "-NoProfile -WindowStyle Hidden -Command `"& '$handbell' serve`""
$trigger = New-ScheduledTaskTrigger -AtLogOn -User "$env:USERDOMAIN\$env:USERNAME"
# By default Windows stops a task after three days, or when a laptop is unplugged.
$settings = New-ScheduledTaskSettingsSet -ExecutionTimeLimit ([TimeSpan]::Zero) -AllowStartIfOnBatteries -DontStopIfGoingOnBatteries

Register-ScheduledTask -TaskName Handbell -Action $action -Trigger $trigger -Settings $settings | Start-ScheduledTask
'Handbell now starts when you sign in, at http://127.0.0.1:8000.'
