using Sightline.Agent.Code;
using Sightline.Agent.Elements;
using Sightline.Agent.Privacy;

namespace Sightline.Agent.Inspection;

/// <summary>The files that are packaged in the app's own assemblies.</summary>
internal static class Assets
{
    public static AssetList List(IElementInspection inspection) => new()
    {
        Assets = Uris(inspection).Select(uri =>
        {
            using var stream = inspection.OpenAsset(uri);
            return new Asset { Uri = uri, Size = (int)stream.Length };
        }).ToList(),
    };

    public static AssetContent Read(IElementInspection inspection, string uri)
    {
        if (!Uris(inspection).Contains(uri)) throw new FaultException(FaultKind.Gone);
        using var stream = inspection.OpenAsset(uri);
        var content = new byte[stream.Length];
        stream.ReadExactly(content);
        return new() { Base64 = Secrets.OccursIn(content) ? null : Convert.ToBase64String(content) };
    }

    private static IEnumerable<string> Uris(IElementInspection inspection) =>
        AppDomain.CurrentDomain.GetAssemblies().Where(AppAssemblies.Contains).SelectMany(inspection.AssetsOf).Distinct();
}
