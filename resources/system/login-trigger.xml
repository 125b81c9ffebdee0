<LogonTrigger><UserId>$user</UserId></LogonTrigger>
