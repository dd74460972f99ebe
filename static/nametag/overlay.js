// On air, a lost server shows as nothing worse than a pause.
htmx.config.wsReconnectDelay = () => 1000;
