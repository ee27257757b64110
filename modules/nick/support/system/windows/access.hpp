// SPDX-License-Identifier: Apache-2.0
// Who may read a file, by its access list.
#pragma once

#include <algorithm>
#include <set>
#include <vector>

#include "support/system/windows/win32.hpp"

// These need windows.h first.
#include <aclapi.h>
#include <sddl.h>

namespace cv::nick {

struct FreesLocal
{
    void operator()(void* memory) const { LocalFree(memory); }
};
using Descriptor = std::unique_ptr<void, FreesLocal>;

inline bool isPrivate(fs::perms permissions)
{
    return (permissions & fs::perms::others_read) == fs::perms::none;
}

inline std::wstring nameOfAccount(PSID account)
{
    wchar_t* name = nullptr;
    if (!ConvertSidToStringSidW(account, &name))
        throwWindowsError("cannot name an account");
    const Descriptor owned(name);
    return name;
}

inline std::wstring currentUser()
{
    HANDLE token = nullptr;
    OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
    std::vector<TOKEN_USER> user(2 + SECURITY_MAX_SID_SIZE / sizeof(TOKEN_USER));
    if (auto size = static_cast<DWORD>(user.size() * sizeof(TOKEN_USER));
        !GetTokenInformation(handleOf(owned(token)), TokenUser, user.data(), size, &size))
        throwWindowsError("cannot tell the user");
    return nameOfAccount(user[0].User.Sid);
}

/// It inherits nothing from the folder.
inline Descriptor ownerAlone()
{
    PSECURITY_DESCRIPTOR made = nullptr;
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorW((L"D:P(A;;FA;;;" + currentUser() + L")").c_str(),
                                                              SDDL_REVISION_1, &made, nullptr))
        throwWindowsError("cannot make an access list");
    return Descriptor(made);
}

constexpr const wchar_t* EVERYONE = L"S-1-1-0";

/// The accounts that the list lets read, or forbids to. A file without a list is open to everyone.
inline std::set<std::wstring> accountsOf(const std::wstring& path, bool areAllowed)
{
    ACL* list = nullptr;
    PSECURITY_DESCRIPTOR found = nullptr;
    const DWORD failure = GetNamedSecurityInfoW(path.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr,
                                                nullptr, &list, nullptr, &found);
    const Descriptor owned(found);
    std::set<std::wstring> accounts;
    if (failure == ERROR_SUCCESS && list == nullptr && areAllowed)
        accounts.insert(EVERYONE);
    void* entry = nullptr;
    for (DWORD i = 0; list != nullptr && GetAce(list, i, &entry); i++)
    {
        auto* rule = static_cast<ACCESS_ALLOWED_ACE*>(entry); // one that denies has the same fields
        if (rule->Header.AceType == (areAllowed ? ACCESS_ALLOWED_ACE_TYPE : ACCESS_DENIED_ACE_TYPE) &&
            (rule->Mask & (FILE_READ_DATA | GENERIC_READ | GENERIC_ALL)) != 0)
            accounts.insert(nameOfAccount(&rule->SidStart));
    }
    return accounts;
}

/// The user, the system and its administrators can read both in any case.
inline bool hasMoreReaders(const std::wstring& output, const std::wstring& input)
{
    std::set<std::wstring> allowed = accountsOf(input, true), readers = accountsOf(output, true);
    if (!accountsOf(input, false).empty())
        allowed.clear();
    allowed.insert({currentUser(), L"S-1-5-18", L"S-1-5-32-544"});
    return allowed.count(EVERYONE) == 0 &&
           !std::includes(allowed.begin(), allowed.end(), readers.begin(), readers.end());
}

} // namespace cv::nick
