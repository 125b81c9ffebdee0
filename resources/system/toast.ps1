$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime];
$toast = $manager::GetTemplateContent('ToastText02');
$lines = $toast.GetElementsByTagName('text');
$lines.Item(0).InnerText = $env:TOAST_TITLE;
$lines.Item(1).InnerText = $env:TOAST_TEXT;
$sender = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe';
$manager::CreateToastNotifier($sender).Show([Windows.UI.Notifications.ToastNotification]::new($toast));
