namespace Cases.Secrets;

/// <summary>
/// Made-up values that no answer may contain. They are kept apart from the members that hold them, so that a quoted
/// declaration is not mistaken for a leak.
/// </summary>
internal static class Planted
{
    public const string Pin = "planted-pin-7Qx4";
    public const string ApiKey = "planted-api-9Zt2";
    public const string AccessToken = "planted-access-5Kd8";
    public const string ConnectionString = "Server=planted-db-3Wm6";
    public const string AccountPassword = "planted-account-1Rv5";
}
