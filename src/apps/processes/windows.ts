import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import type { ProcessFacts, ProcessTable } from "./facts.ts";

const PIPES = "\\\\.\\pipe\\";

export const windowsProcesses: ProcessTable = {
  // Asking every process for its owner takes seconds. One of our own session whose path we may read stands in.
  all: () => query("", "$_.SessionId -eq (Get-Process -Id $PID).SessionId -and [bool]$_.ExecutablePath"),

  async find(pid) {
    const owner = "(Invoke-CimMethod -InputObject $_ -MethodName GetOwnerSid -ErrorAction SilentlyContinue).Sid";
    const me = "[Security.Principal.WindowsIdentity]::GetCurrent().User.Value";
    return (await query(`-Filter 'ProcessId = ${pid}'`, `${owner} -eq ${me}`))[0];
  },

  async loadedFiles(pid) {
    const modules = `Get-Process -Id ${pid} -Module -ErrorAction SilentlyContinue | ForEach-Object FileName`;
    return (await powerShell<string>(modules)).map((path) => ({ path, stale: false }));
  },

  // Opening a pipe to see whether it exists would use up the instance that is listening.
  async diagnosticsAddress({ pid }) {
    const name = `dotnet-diagnostic-${pid}`;
    return (await readdir(PIPES)).includes(name) ? PIPES + name : undefined;
  },

  sees: async () => true,
  namespace: async () => "windows",
};

async function query(filter: string, mine: string): Promise<ProcessFacts[]> {
  return powerShell<ProcessFacts>(`
    $titles = @{}
    Get-Process | ForEach-Object { $titles[$_.Id] = $_.MainWindowTitle }
    Get-CimInstance Win32_Process ${filter} | Where-Object CreationDate | ForEach-Object {
      $facts = @{
        pid = $_.ProcessId
        parentPid = $_.ParentProcessId
        startTime = [string]$_.CreationDate.ToFileTimeUtc()
        mine = [bool](${mine})
        commandLine = [string]$_.CommandLine
        title = [string]$titles[[int]$_.ProcessId]
      }
      if ($_.ExecutablePath) { $facts.executable = $_.ExecutablePath }
      $facts
    }`);
}

async function powerShell<Item>(pipeline: string): Promise<Item[]> {
  const program = join(process.env.SystemRoot ?? "C:\\Windows", "System32/WindowsPowerShell/v1.0/powershell.exe");
  const script = `
    $ErrorActionPreference = 'Stop'
    [Console]::OutputEncoding = New-Object Text.UTF8Encoding $false
    ConvertTo-Json -Compress -InputObject @(${pipeline})`;
  const args = ["-NoProfile", "-NonInteractive", "-EncodedCommand", Buffer.from(script, "utf16le").toString("base64")];
  const result = await execa(program, args, { reject: false, timeout: 15_000 });
  // The library's own error would quote the output, which holds command lines.
  if (result.failed) throw new Error("PowerShell could not list processes");
  return JSON.parse(result.stdout);
}
