using System.Text.RegularExpressions;

namespace Sightline.Agent.Privacy;

/// <summary>Masks secrets that a text itself labels as such.</summary>
internal static class SecretPatterns
{
    /// <summary>As in a connection string, a query string, a record's ToString, or JSON.</summary>
    private const string NamedValue = """\b(?<name>\w{1,40})(?<sign>\s?=\s?|"\s?:\s?)(?:"[^"]*"|'[^']*'|[^;,&}\r\n]*[^;,&}\s])""";

    private const string PasswordInUrl = @"(?<=://[^\s:/@]{1,100}:)[^\s/@]+(?=@)";

    public static string Mask(string text) => Regex.Replace(Regex.Replace(text, PasswordInUrl, Secrets.Mask), NamedValue, pair =>
    {
        var (name, sign) = (pair.Groups["name"].Value, pair.Groups["sign"].Value);
        var isProse = name == "key" && sign.Contains(' ');
        return SecretNames.IsSecretThing(name) && !isProse ? name + sign + Secrets.Mask : pair.Value;
    });
}
