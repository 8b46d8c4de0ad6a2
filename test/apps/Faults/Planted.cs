namespace Faults;

/// <summary>Made-up values that no answer may contain, kept apart from the lines that an answer quotes.</summary>
internal static class Planted
{
    public const string OldApiKey = "planted-old-4Hn7";
    public const string NewApiKey = "planted-new-8Bc3";
    public const string Password = "planted-word-2Fy9";
}
